(* A callback of type A -> B has one parameter, also where B is a function or a Process. *)
(* build: coq2beam -m m ForeignMapArity.v adders jobs *)
(* check: [2, 3] = m:adders([1, 2]), 5 = m:jobs([1, 2]) *)
From Coq Require Import List.
From Erlang Require Import Process.
Parameter fmap : forall A B, (A -> B) -> list A -> list B.
Extract Constant fmap => "lists:map".
Definition adders (l : list nat) := map (fun f => f 1) (fmap _ _ (fun x y => x + y) l).
Definition jobs (l : list nat) : Process nat :=
  fold_right (fun p q => x <- p ;; y <- q ;; ret (x + y)) (ret 0) (fmap _ _ (fun x => ret (S x)) l).
