(** Merkle trees as in RFC 6962, over OTP's SHA-256. The proofs hold for any hash function.
    Build it with: coq2beam Merkle.v root audit verify *)

From Coq Require Import Arith List Lia Strings.Byte.
From Erlang Require Import ExtrErlang Binary.
Import ListNotations.

Parameter sha256 : list binary -> binary.
Extract Constant sha256 => "crypto:hash(sha256, %0)".

Definition hash_leaf (item : binary) := sha256 [of_list [x00]; item].
Definition hash_node (left right : binary) := sha256 [of_list [x01]; left; right].

(** One step from a leaf towards the root: the hash of the sibling, and its side. *)
Inductive sibling := Left (hash : binary) | Right (hash : binary).

(** The hashes one level up. An odd one out rises as it is. *)
Fixpoint pair_up (level : list binary) : list binary :=
  match level with a :: b :: rest => hash_node a b :: pair_up rest | _ => level end.

Fixpoint sibling_at (level : list binary) (index : nat) : list sibling :=
  match level, index with
  | _ :: b :: _, 0 => [Right b]
  | a :: _ :: _, 1 => [Left a]
  | _ :: _ :: rest, S (S further) => sibling_at rest further
  | _, _ => []
  end.

Fixpoint top (height : nat) (level : list binary) : binary :=
  match height with 0 => hd (sha256 []) level | S lower => top lower (pair_up level) end.

Fixpoint path (height : nat) (level : list binary) (index : nat) : list sibling :=
  match height with
  | 0 => []
  | S lower => sibling_at level index ++ path lower (pair_up level) (Nat.div2 index)
  end.

Definition climb (hash : binary) (s : sibling) : binary :=
  match s with Left other => hash_node other hash | Right other => hash_node hash other end.

Definition height (items : list binary) := Nat.log2_up (length items).

Definition root (items : list binary) : binary := top (height items) (map hash_leaf items).

Definition audit (items : list binary) (index : nat) : list sibling :=
  path (height items) (map hash_leaf items) index.

Definition verify (root item : binary) (siblings : list sibling) : bool :=
  Binary.eqb (fold_left climb siblings (hash_leaf item)) root.

(** * Proofs *)

Lemma climbs_one_level : forall level index hash,
  nth_error level index = Some hash ->
  nth_error (pair_up level) (Nat.div2 index) = Some (fold_left climb (sibling_at level index) hash).
Proof.
  fix IH 1. intros [|a [|b rest]] [|[|further]] hash; simpl; try congruence. apply IH.
Qed.

Lemma climbs_to_top height : forall level index hash,
  index < 2 ^ height -> nth_error level index = Some hash ->
  fold_left climb (path height level index) hash = top height level.
Proof.
  induction height as [|lower IH]; intros level index hash inside found; simpl in *.
  - replace index with 0 in found by lia. destruct level; simpl in *; congruence.
  - rewrite fold_left_app. apply IH; [|now apply climbs_one_level].
    pose proof (Nat.div2_odd index). lia.
Qed.

Theorem honest_paths_verify items index item :
  nth_error items index = Some item -> verify (root items) item (audit items index) = true.
Proof.
  intros found. apply Binary.eqb_eq, climbs_to_top; [|now apply map_nth_error].
  assert (index < length items) by (apply nth_error_Some; congruence).
  apply Nat.lt_le_trans with (length items); [assumption|].
  apply Nat.log2_up_le_pow2; [lia|reflexivity].
Qed.
