(* A function in an existential package has the arity of its type, though the hidden type is a function. *)
(* build: coq2beam -m m PackageArity.v run *)
(* check: {_, Make, Out} = m:run(1), 5 = Out(Make(3)) *)
Record pack := { T : Type; make : nat -> T; out : T -> nat }.
Definition run (k : nat) : pack := {| T := nat -> nat; make := fun n m => n + m + k; out := fun f => f 1 |}.
