(* A loop over a number picks a state action, which then runs many times. *)
(* build: coq2beam -m m StagedCountdown.v run *)
(* check: 12 = m:run(3), true = Work(fun() -> m:run(8000) end) < 6 * Work(fun() -> m:run(2000) end) *)
Require Import Arith.
Definition action := nat -> unit * nat.
Definition add (k : nat) : action := fun s => (tt, s + k).
Fixpoint pick (n k : nat) : action := match n with 0 => add k | S n => pick n (S k) end.
Fixpoint times (n : nat) (a : action) : action :=
  match n with 0 => add 0 | S n => fun s => times n a (snd (a s)) end.
Definition run (n : nat) := snd (times n (pick n 1) 0).
