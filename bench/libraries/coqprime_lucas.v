(* Coqprime's Lucas-Lehmer test of 2^p - 1. It computes on trees of words, and not on BigN. *)
(* size: 1279 *)
(* needs: libcoq-coqprime *)
(* json only *)
From Coq Require Import ZArith List.
From Coqprime Require Import Lucas.

Definition run (p : Z) : list Z := lucas (Z.to_pos p) :: nil.
