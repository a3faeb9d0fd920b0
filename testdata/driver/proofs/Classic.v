(* A theorem that needs an axiom of the standard library. *)
Require Import Uses Classical.
Definition either := classic (next 0 = 1).
