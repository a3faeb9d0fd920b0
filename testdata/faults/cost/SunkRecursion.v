(* The recursive call comes first, and must not wait until a long list has been built. *)
(* build: coq2beam -m m SunkRecursion.v run *)
(* check: 2 = m:run(2, 2), true = Heap(fun() -> m:run(2000, 2000) end) < 8 * Heap(fun() -> m:run(500, 500) end) *)
Require Import Arith List.
Fixpoint above (l : list nat) (r : nat) := match l with nil => r | x :: l => above l (Nat.max r (x - 1)) end.
Fixpoint run (size n : nat) : nat := match n with 0 => 0 | S k =>
  let r := run size k in let big := rev_append (seq n size) nil in
  if list_sum big =? 0 then r + 1 else above big r end.
