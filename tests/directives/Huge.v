(** Shifts and powers whose count is too large for Coq to count to, with their results proved. *)

From Coq Require Import ZArith List Lia.
Import ListNotations.
Local Open Scope Z_scope.

Definition huge (n : Z) : list Z :=
  [Z.shiftl 0 n; Z.shiftr 0 (- n); Z.shiftr 5 n; Z.shiftl 5 (- n); Z.shiftr (-1) n; 0 ^ n; 1 ^ n; 2 ^ (- n)].

Definition expected : list Z := [0; 0; 0; 0; -1; 0; 1; 0].

Theorem huge_is_expected n : 2 < n -> huge n = expected.
Proof.
  intro large. unfold huge.
  rewrite Z.shiftl_opp_r, Z.shiftl_0_l, Z.shiftr_0_l, (Z.shiftr_eq_0 5), Z.pow_0_l, Z.pow_1_l, Z.pow_neg_r by (simpl; lia).
  change (-1) with (Z.lnot 0) at 1. now rewrite <- Z.lnot_shiftr, Z.shiftr_0_l by lia.
Qed.

Definition huge_folded : list Z := huge 18446744073709551616.
