(* A local cofixpoint that mentions a variable is one cell that points to itself, so its head is computed once. *)
(* build: coq2beam -m m LocalCycle.v run *)
(* check: true = Work(fun() -> m:run(2000) end) < 6 * Work(fun() -> m:run(500) end) *)
Require Import Arith Streams.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Fixpoint sum (n : nat) (s : Stream nat) (a : nat) :=
  match n with O => a | S k => match s with Cons x r => sum k r (a + x) end end.
Definition run n := sum n (cofix s := Cons (cost n 1) s) 0.
