(* A tree is built right subtree first, which uses up a long list. A consumer that goes left first must not keep that in every frame. *)
(* build: coq2beam -m m FusedTreeOrder.v run *)
(* check: true = Heap(fun() -> m:run(1200, 1200) end) < 8 * Heap(fun() -> m:run(300, 300) end) *)
Require Import Arith List. Import ListNotations.
Definition window (from size : nat) := rev_append (seq from size) nil.
Inductive tree := Leaf (v : nat) | Node (l r : tree).
Fixpoint build (size n : nat) (items : list nat) : tree := match n, items with
  | S k, [] => let w := window n size in if length w =? 0 then Leaf 0 else Node (build size k []) (build size k w)
  | _, _ => Leaf (list_sum items) end.
Fixpoint leaves (t : tree) (acc : list nat) := match t with Leaf v => v :: acc | Node l r => leaves r (leaves l acc) end.
Definition run size n := list_sum (leaves (build size n []) []).
