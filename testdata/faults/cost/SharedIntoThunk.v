(* A list that a closure builds anew must not be shared with the one that was built outside it. *)
(* build: coq2beam -m m SharedIntoThunk.v run *)
(* check: 6 = m:run(2), true = Heap(fun() -> m:run(2000) end) < 8 * Heap(fun() -> m:run(500) end) *)
Require Import Arith List.
Fixpoint jobs (size n : nat) (found : list (nat -> nat)) := match n with 0 => found | S k =>
  if list_max (rev_append (seq n size) nil) =? 0 then found
  else jobs size k ((fun x => x + list_max (rev_append (seq n size) nil)) :: found) end.
Definition run (n : nat) := fold_left (fun x f => f x) (jobs n n nil) 1.
