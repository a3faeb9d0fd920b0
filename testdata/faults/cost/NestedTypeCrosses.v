(* A value of a nested data type whose functions have their full arity crosses in constant time. *)
(* build: coq2beam -m m NestedTypeCrosses.v make keep *)
(* check: true = Work(fun() -> m:make(16) end) < 4 * Work(fun() -> m:make(8) end) *)
Inductive nest (A : Type) := Nil | Nest (a : A) (r : nest (A * A)).
Fixpoint full {A} n (a : A) : nest A := match n with O => Nil _ | S k => Nest _ a (full k (a, a)) end.
Definition make n := full n Nat.add.
Definition keep (t : nest (nat -> nat -> nat)) := t.
