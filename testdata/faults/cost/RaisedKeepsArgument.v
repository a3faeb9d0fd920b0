(* A closure that does not mention a list must not keep it alive because the function that made it was given a higher arity. *)
(* build: coq2beam -m m RaisedKeepsArgument.v run *)
(* check: true = Heap(fun() -> m:run(1000) end) < 200000 *)
Require Import List Arith. Import ListNotations.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Record test := { apply : nat -> nat }.
Definition pick (b : bool) (l : list nat) : test :=
  if b then {| apply := fun x => fold_left Nat.add l x + cost x 1 + cost x 2 + cost x 5 |}
  else let d := 3 in {| apply := fun x => cost x d + cost x 4 + cost d x |}.
Fixpoint make (n w : nat) acc := match n with O => acc | S k => make k w (pick (k =? 0) (seq k w) :: acc) end.
Definition run n := fold_left (fun a f => apply f 1 + a) (make n n [pick true [n]]) 0.
