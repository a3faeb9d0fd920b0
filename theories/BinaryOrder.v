(** Binaries as keys of the standard library's sets and maps. [Erlang.Map] needs none of this. *)

From Coq Require Import Orders OrdersAlt.
From Erlang Require Export Binary.
From Erlang Require Import Key.

(** For [MSets]. *)
Module Binary_as_OT <: UsualOrderedType.
  Definition t := binary.
  Definition eq := @Logic.eq t.
  Definition eq_equiv : Equivalence eq := eq_equivalence.
  Definition eq_dec := Binary.eq_dec.
  Definition compare := Binary.compare.
  Definition lt (a b : t) := compare a b = Lt.

  #[global] Instance lt_strorder : StrictOrder lt.
  Proof.
    split; [|exact (@key_trans binary _)].
    intros a less. change (key_compare (a : binary) a = Lt) in less. now rewrite key_refl in less.
  Qed.

  #[global] Instance lt_compat : Proper (eq ==> eq ==> iff) lt.
  Proof. now intros a ? <- b ? <-. Qed.

  Lemma compare_spec (a b : t) : CompareSpec (a = b) (lt a b) (lt b a) (compare a b).
  Proof. exact (@key_spec binary _ a b). Qed.
End Binary_as_OT.

(** For [FSets] and [FMaps]. *)
Module Binary_as_legacy_OT := Backport_OT Binary_as_OT.
