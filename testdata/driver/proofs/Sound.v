(* Theorems of each form, which Sound.proved lists, among things that are no theorems. *)
Require Import Uses Extraction Uint63.
From Erlang Require Import Process.

Theorem grows n : next n > n. Proof. constructor. Qed.
Definition as_term : next 0 = 1 := eq_refl.
Lemma witness : {n | next n = 1}. Proof. now exists 0. Defined.
Example primitive : forall i, PrimInt63.add i i = PrimInt63.add i i.
Proof. reflexivity. Qed.
Fact library : ret 1 = ret 1. Proof. reflexivity. Qed.
Module Type S. Axiom sealed : next 1 = 2. End S.
Module M : S. Definition sealed : next 1 = 2 := eq_refl. End M.

Inductive even : nat -> Prop := zero : even 0.
Record small := { value : nat; bound : value < 9 }.
Definition helper := Flaws.size.
Extract Constant next => "erlang:-".
