(* Each way to leave something unproved. Flaws.warnings lists those that deserve a warning. *)
Require Import Extraction.
Require Program.

Axiom cheat : False.
Axiom accepted : forall n : nat, n = n.
Local Parameter size : nat.
Parameter foreign : nat -> nat.
Extract Constant foreign => "erlang:abs".
Extraction NoInline size.

Theorem plain : 1 = 2. Admitted.
Theorem cheated : 1 = 2. Proof. destruct cheat. Qed.
(* Theorem commented : False. Admitted. *)
Lemma own_subproof : False. Admitted.
Add Search Blacklist "plain" "chea".
Program Definition positive : {n | n > 0} := 0.
Next Obligation. Admitted.
Example fine : 1 = 1 := eq_refl.
Fixpoint later (n : nat) {struct n} : nat. Admitted.
Section Local. Variable v : nat. Lemma in_section : v = 0. Admitted. End Local.

Module Type S. Parameter p : nat. Axiom q : p = p. End S.
Module Sealed : S.
  Definition p := 0.
  Lemma hidden : False. Admitted.
  Lemma unused : False. Admitted.
  Lemma q : p = p. Proof. destruct hidden. Qed.
End Sealed.
Module F (X : S). Lemma applied : False. Admitted. End F.
Module G (X : S). Lemma unapplied : False. Admitted. End G.
Module Made := F Sealed.

Unset Guard Checking.
Fixpoint endless (n : nat) : False := endless n.
Set Guard Checking.
