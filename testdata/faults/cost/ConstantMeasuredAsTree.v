(* The first use of a constant with much sharing takes time linear in the work of computing it. *)
(* build: coq2beam -m m ConstantMeasuredAsTree.v small large *)
(* check: true = Work(fun() -> m:large(1) end) < 8 * Work(fun() -> m:small(1) end) *)
Require Import NArith List. Import ListNotations.
Fixpoint tails {A} (l : list A) := match l with [] => [[]] | _ :: r => l :: tails r end.
Definition few := tails (seq 0 (N.to_nat 200)).
Definition many := tails (seq 0 (N.to_nat 800)).
Definition small i := hd 0 (nth i few []).
Definition large i := hd 0 (nth i many []).
