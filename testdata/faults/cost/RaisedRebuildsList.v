(* A list that a partial application built once, a cell at each level, is not built and stored again at each call. *)
(* build: coq2beam -m m RaisedRebuildsList.v run *)
(* check: true = Heap(fun() -> m:run(1600) end) < 500000 *)
Require Import List.
Fixpoint stage (n : nat) (acc : list nat) : nat -> list nat * nat :=
  match n with 0 => fun x => (acc, x) | S k => let g := stage k (k :: acc) in fun x => g (S x) end.
Definition run n := map (stage n nil) (seq 0 n).
