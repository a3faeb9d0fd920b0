(* A part of each kind of input ends up in `parts`. *)
Require Import Bool Base.
From Variant Require Import Choice.
Record bill := { net : nat; tax : nat }.
Definition pay n := {| net := n; tax := 1 |}.
Definition amount := 7.
Definition parts := (base, loaded, rate, variant, eqb true true).
