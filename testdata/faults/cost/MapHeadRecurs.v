(* A search maps itself over large options, and only the first goes deep. OCaml maps the tail first, so the others are gone by then. *)
(* build: coq2beam -m m MapHeadRecurs.v run *)
(* check: true = Heap(fun() -> m:run(1200, 1200) end) < 8 * Heap(fun() -> m:run(300, 300) end) *)
Require Import Arith List. Import ListNotations.
Definition window (from size : nat) := rev_append (seq from size) nil.
Fixpoint options (size k : nat) : list (list nat) := match k with 0 => [] | S j => window j size :: options size j end.
Fixpoint run (size n : nat) : list nat := match n with 0 => [] | S k =>
  map (fun l => match l with [] => length (run size k) | _ => list_sum l end) ([] :: options size (1 + n mod 2)) end.
