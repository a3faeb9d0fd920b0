(* A function so small that calling it, and checking its arguments, is most of its cost. *)
(* coq2beam: Clamp.v clamp *)
Require Import ZArith.

Definition clamp (low high x : Z) : Z := Z.max low (Z.min high x).
