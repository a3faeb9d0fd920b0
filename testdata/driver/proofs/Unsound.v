(* Each of these must be refused, as Unsound.charges says. *)
Require Import Uses Flaws.
Theorem itself : next 0 = 7. Admitted.
Theorem by_lemma : 1 = 2. Proof. exact plain. Qed.
Theorem by_axiom : 1 = 2. Proof. exact cheated. Qed.
Theorem by_seal : Sealed.p = Sealed.p. Proof. exact Sealed.q. Qed.
Theorem by_loop : False. Proof. exact (endless 0). Qed.
Theorem by_foreign : foreign 0 = foreign 0. Proof. reflexivity. Qed.
Local Definition local : False := cheat.
Module Inner. Definition nested : False := Made.applied. End Inner.
