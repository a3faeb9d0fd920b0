(* A token bucket that gains one token a tick, proved never to grant more than it has earned. *)
Require Import Arith Lia.
From Limiter Require Import Policy.

Record bucket := { tokens : nat; granted : nat }.

Definition full : bucket := {| tokens := capacity; granted := 0 |}.

(* A request that comes [ticks] after the one before. *)
Definition request (ticks : nat) (b : bucket) : bool * bucket :=
  match Nat.min capacity (tokens b + ticks) with
  | 0 => (false, b)
  | S rest => (true, {| tokens := rest; granted := S (granted b) |})
  end.

Theorem never_overdrawn ticks b :
  let b' := snd (request ticks b) in granted b' + tokens b' <= granted b + tokens b + ticks.
Proof. unfold request. destruct (Nat.min _ _) eqn:available; simpl; lia. Qed.
