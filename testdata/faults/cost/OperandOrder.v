(* OCaml computes the last operand first, so a list that only that operand reads is not alive during a recursive call in the first. *)
(* build: coq2beam -m m OperandOrder.v run *)
(* check: true = Heap(fun() -> m:run(1000) end) < 200000 *)
Require Import List.
Fixpoint total n (l : list nat) := match n with O => 0 | S k => total k (map S l) + length l end.
Definition run n := total n (seq 0 n).
