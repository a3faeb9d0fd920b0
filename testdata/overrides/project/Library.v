Require Import List.
Definition slow (n : nat) := n + 1.
Definition through (n : nat) := slow n.
Fixpoint fin (n : nat) : Type := match n with 0 => False | S n => option (fin n) end.
Fixpoint all_fin n : list (fin n) :=
  match n with 0 => nil | S n => None :: map Some (all_fin n) end.
Fixpoint drain (fuel n : nat) := match fuel with 0 => n | S fuel => drain fuel (S n) end.
Definition pour (fuel n : nat) := drain fuel n.
Definition weigh (l : list nat) := length l * 2.
Definition lemma_helper (n : nat) := n * 3.
Lemma tripled (n : nat) : nat. Proof. exact (lemma_helper n). Qed.
Definition either (a b : bool) := if a then true else b.
Inductive operation := Append (n : nat) | Delete.
