(* The recursive call comes first and gives a function. It must not wait for that function's call, which comes after a long
   list has been built: the list is then alive in every frame. *)
(* build: coq2beam -m m StagedRecursionAfterWork.v run *)
(* check: true = Heap(fun() -> m:run(1200, 1200) end) < 8 * Heap(fun() -> m:run(300, 300) end) *)
Require Import Arith List.
Definition window (from size : nat) := rev_append (seq from size) nil.
Fixpoint level (size n : nat) : nat -> nat := match n with 0 => fun x => x | S k =>
  let below := level size k in
  let w := window n size in
  let v := list_max (map (Nat.add (below (hd 0 w))) w) mod 1000 in
  fun x => v + x end.
Definition run size n := list_sum (map (level size n) (seq 0 size)).
