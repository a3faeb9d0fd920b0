(* Roots that --check cannot test, each for another reason. *)
Require Import Extraction.
Require Vector.

Definition guarded (n : nat) (_ : n > 0) := pred n.
Definition refined (n : {n | n > 0}) := pred (proj1_sig n).

Axiom oracle : nat -> nat.
Extract Constant oracle => "erlang:abs".
Definition asks (n : nat) := match n with 1000 => oracle n | _ => n end.

Lemma opaque (n : nat) : {m | m = n}.
Proof. exists n. reflexivity. Qed.
Definition stuck (n : nat) := proj1_sig (opaque n).

CoInductive stream := Next (n : nat) (rest : stream).
CoFixpoint from (n : nat) := Next n (from (S n)).

Definition adders (n : nat) := cons (plus n) nil.
Definition sized (n : nat) (v : Vector.t bool n) := n.
Definition lifted (M : Type -> Type) (x : M nat) := x.
Definition impossible (e : Empty_set) := 0.

Fixpoint steps (n : nat) (b : bool) : bool := match n with 0 => b | S n => steps n (negb (steps n b)) end.
Definition slow (n : nat) := if Nat.ltb n 2 then true else steps 60 true.
