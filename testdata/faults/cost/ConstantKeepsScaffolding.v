(* A constant function is made from a long list, of which it keeps two numbers. The list is not stored for the life of the VM. *)
(* build: coq2beam -m m ConstantKeepsScaffolding.v run *)
(* check: _ = m:run(1), true = maps:get(memory, persistent_term:info()) < 1000000 *)
Require Import List.
Definition scale : nat -> nat :=
  let samples := seq 0 (1000 * 1000) in
  let total := fold_left plus samples 0 in let count := length samples in
  fun x => x * total + count.
Definition run x := scale x + scale (S x).
