(* Splits a bill into whole cents, proved to lose none. *)
Require Import Arith.
From Billing Require Import Policy.

Record bill := { share : nat; left_over : nat }.

Definition split (cents people : nat) : bill :=
  let due := cents + service_charge in {| share := due / people; left_over := due mod people |}.

Theorem nothing_lost cents people :
  people * share (split cents people) + left_over (split cents people) = cents + service_charge.
Proof. symmetry. apply Nat.div_mod_eq. Qed.
