(* A Definition whose OCaml directive is overridden keeps an implicit argument that Coq's code needs, as a Fixpoint does. *)
(* build: coq2beam -m m ImplicitOfDefinition.v run *)
(* check: [5, 2] = m:run(5, 2) *)
Require Import Extraction.
Definition pad (w n : nat) : list nat := cons w (cons n nil).
Extract Constant pad => "(fun n -> [8; n])".
Extraction Implicit pad [w].
Unset Extraction SafeImplicits.
Definition run (w n : nat) := pad w n.
Example coq_says : run 5 2 = cons 5 (cons 2 nil) := eq_refl.
