(* A long list is filtered down to one item. Fusing the filter with what recurs would keep it all. *)
(* build: coq2beam -m m FusedAcrossRecursion.v run *)
(* check: 3 = m:run(3, 2), true = Heap(fun() -> m:run(2000, 2000) end) < 8 * Heap(fun() -> m:run(500, 500) end) *)
Require Import Arith List.
Fixpoint run (size n : nat) : nat := match n with 0 => 0 | S k =>
  let best := filter (fun x => x =? size - 1) (rev_append (seq 0 size) nil) in
  fold_right (fun x total => x + total) 0 (map (fun _ => n + run size k) best) end.
