(* Roots that --check cannot test, each for another reason. *)
Require Import Extraction.
Require Vector.

Definition undecided (f : nat -> nat) (_ : exists n, f n > n * n) := f 0.

Axiom oracle : nat -> nat.
Extract Constant oracle => "erlang:abs".
Definition asks (n : nat) := match n with 1000 => oracle n | _ => n end.

Lemma opaque (n : nat) : {m | m = n}.
Proof. exists n. reflexivity. Qed.
Definition stuck (n : nat) := proj1_sig (opaque n).

Definition sized (v : Vector.t bool 9) := Vector.hd v.
Definition computed (b : bool) : if b then bool else list nat := match b with true => true | false => nil end.
Definition impossible (e : Empty_set) := 0.

Fixpoint steps (n : nat) (b : bool) : bool := match n with 0 => b | S n => steps n (negb (steps n b)) end.
Definition slow (n : nat) := if Nat.ltb n 2 then true else steps 60 true.
