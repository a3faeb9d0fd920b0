(** A bank that conserves money, as a gen_server. Build it with: coq2beam Bank.v bank *)

From Coq Require Import Bool List NArith Lia.
From Erlang Require Import Binary GenServer.
Import ListNotations.
Open Scope N_scope.

Definition accounts := list (binary * N).

Inductive request := Balance (owner : binary) | Transfer (from to : binary) (amount : N) | Total.
Inductive reply := Amount (amount : N) | Done | Refused.
Inductive notice := Open (owner : binary) | Close (owner : binary).

Fixpoint total (all : accounts) : N :=
  match all with [] => 0 | (_, money) :: rest => money + total rest end.

Fixpoint balance (owner : binary) (all : accounts) : option N :=
  match all with
  | [] => None
  | (name, money) :: rest => if Binary.eqb name owner then Some money else balance owner rest
  end.

Fixpoint set_balance (owner : binary) (new : N) (all : accounts) : accounts :=
  match all with
  | [] => []
  | (name, money) :: rest =>
      if Binary.eqb name owner then (name, new) :: rest
      else (name, money) :: set_balance owner new rest
  end.

Definition transfer (from to : binary) (amount : N) (all : accounts) : option accounts :=
  match balance from all with
  | Some funds =>
      let debited := set_balance from (funds - amount) all in
      match amount <=? funds, balance to debited with
      | true, Some money => Some (set_balance to (money + amount) debited)
      | _, _ => None
      end
  | None => None
  end.

Definition answer (r : request) (all : accounts) : reply * accounts :=
  match r with
  | Balance owner => (match balance owner all with Some money => Amount money | None => Refused end, all)
  | Transfer from to amount =>
      match transfer from to amount all with Some next => (Done, next) | None => (Refused, all) end
  | Total => (Amount (total all), all)
  end.

Definition take_notice (n : notice) (all : accounts) : accounts :=
  match n with
  | Open owner => match balance owner all with Some _ => all | None => (owner, 0) :: all end
  | Close owner => filter (fun '(name, money) => negb (Binary.eqb name owner && (money =? 0))) all
  end.

Definition bank : server accounts accounts request reply notice :=
  {| init opening := opening; handle_call := answer; handle_cast := take_notice |}.

(** * Proofs *)

Lemma total_set_balance owner old new all :
  balance owner all = Some old -> total (set_balance owner new all) + old = total all + new.
Proof.
  induction all as [|[name money] rest IH]; simpl; [easy|].
  destruct (Binary.eqb name owner); simpl.
  - intros [= ->]. lia.
  - intros found%IH. lia.
Qed.

Lemma total_transfer from to amount all next :
  transfer from to amount all = Some next -> total next = total all.
Proof.
  unfold transfer. destruct (balance from all) as [funds|] eqn:debit; [|easy].
  destruct (N.leb_spec amount funds); [|easy].
  destruct (balance to _) as [money|] eqn:credit; [|easy]. intros [= <-].
  apply (total_set_balance _ _ (funds - amount)) in debit.
  apply (total_set_balance _ _ (money + amount)) in credit. lia.
Qed.

Theorem money_is_conserved opening all : reachable bank opening all -> total all = total opening.
Proof.
  apply (invariant_holds bank (fun all => total all = total opening)); simpl.
  - reflexivity.
  - intros [owner|from to amount|] before kept; simpl; trivial.
    destruct (transfer from to amount before) eqn:moved; simpl; trivial.
    now rewrite (total_transfer _ _ _ _ _ moved).
  - intros [owner|owner] before <-; simpl; [now destruct (balance owner before)|].
    induction before as [|[name money] rest IH]; simpl; trivial.
    destruct (Binary.eqb name owner), (N.eqb_spec money 0); simpl; lia.
Qed.
