(* With SafeImplicits off for all importers, a caller of an overridden constant still keeps the argument that it passes on. *)
(* build: coq2beam -m m UnsafeImplicitsGlobal.v run *)
(* check: [5, 2] = m:run(5, 2) *)
Require Import Extraction.
Definition pad (w n : nat) : list nat := cons w (cons n nil).
Definition field (w n : nat) := pad w n.
Extract Constant pad => "(fun n -> [8; n])".
Extraction Implicit pad [w].
Extraction Implicit field [w].
Global Unset Extraction SafeImplicits.
Definition run (w n : nat) := field w n.
Example coq_says : run 5 2 = cons 5 (cons 2 nil) := eq_refl.
