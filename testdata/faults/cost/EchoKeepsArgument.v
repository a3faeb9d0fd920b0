(* A caller that uses its own argument in place of a returned field must not keep it alive in every frame of a recursion. *)
(* build: coq2beam -m m EchoKeepsArgument.v run *)
(* check: true = Heap(fun() -> m:run(1000) end) < 200000 *)
Require Import List.
Inductive res := Found (l : list nat) (k : nat) | Count (c : nat).
Fixpoint search n l :=
  match n with
  | O => Found l 0
  | S k => match search k (map S l) with Found l' j => Count (length l' + j) | Count c => Count (S c) end
  end.
Definition run n := match search n (seq 0 n) with Found l j => j + length l | Count c => c end.
