(* The summary of a list goes into a pair, which is only used after a call that comes back here. *)
(* build: coq2beam -m m SunkThroughPair.v run *)
(* check: 8 = m:run(2), true = Heap(fun() -> m:run(2000) end) < 8 * Heap(fun() -> m:run(500) end) *)
Require Import Arith List.
Fixpoint down (size n : nat) (k : nat -> nat) : nat := match n with 0 => k 0 | S m =>
  let big := rev_append (seq n size) nil in
  let p := (list_max big, length big) in
  let r := up size m k in if r =? 0 then fst p else r + fst p + snd p end
with up (size n : nat) (k : nat -> nat) : nat := match n with 0 => k 1 | S m => 2 + down size m k end.
Definition run (n : nat) := down n n S.
