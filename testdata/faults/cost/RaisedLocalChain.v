(* A loop replaces a function by one that does not mention it. It runs in constant space, also if the step is a lambda that is passed in. *)
(* build: coq2beam -m m RaisedLocalChain.v run *)
(* check: true = Heap(fun() -> m:run(1000000) end) < 100000 *)
Require Import Arith.
Definition wrap (g : nat -> nat) (x : nat) := g (S x).
Fixpoint loop (step : bool -> (nat -> nat) -> nat -> nat) (n : nat) (g : nat -> nat) :=
  match n with 0 => g 0 | S k => loop step k (step (k <? 3) g) end.
Definition run n := loop (fun b g => if b then wrap g else pred) n S.
