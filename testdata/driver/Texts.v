(* Inputs for the roots of Parser.v. *)
From Coq Require Import String ZArith.
Require Import Parser.

Definition example := sum "(1+1)".

Fixpoint text (n : nat) : string := match n with 0 => "1" | S n => "(1+" ++ text n ++ ")" end.
Definition valid (n : nat) := sum (text n).

Definition largest_of (l : list nat) := largest (Vector.of_list l).
Definition twice_of (z : Z) := twice Z.mul z (ex_intro _ z eq_refl).
