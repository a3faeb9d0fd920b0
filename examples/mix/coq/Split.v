(* Splits a bill into whole cents, proved to lose none. *)
Require Import Arith.
From Erlang Require Import Result.
From Billing Require Import Policy.

Record bill := { share : nat; left_over : nat }.
Inductive refusal := NobodyPays | TipTooLarge.

Definition due (cents : nat) (tip : option nat) :=
  cents + service_charge + match tip with Some extra => extra | None => 0 end.

(** What each of [people] pays of [cents], the service charge and the [tip], if there is one. *)
Definition split (cents : nat) (tip : option nat) (people : nat) : result bill refusal :=
  if people =? 0 then Error NobodyPays
  else if 2 * cents + service_charge <? due cents tip then Error TipTooLarge
  else Ok {| share := due cents tip / people; left_over := due cents tip mod people |}.

Theorem nothing_lost cents tip people b :
  split cents tip people = Ok b -> people * share b + left_over b = due cents tip.
Proof.
  unfold split. destruct (people =? 0); [discriminate |].
  destruct (2 * cents + service_charge <? due cents tip); [discriminate |].
  intros [= <-]. symmetry. apply Nat.div_mod_eq.
Qed.
