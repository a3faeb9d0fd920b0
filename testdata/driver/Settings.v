(* A file with extraction commands and settings of its own. *)
Require Import Extraction.

Record box := { content : nat }.
Definition boxed (n : nat) := {| content := n |}.

Extraction "ocaml/boxed.ml" boxed.
Global Set Extraction KeepSingleton.
Global Set Extraction File Comment "a comment".
Global Set Printing All.
Global Set Printing Width 5.
Global Set Implicit Arguments.
Extraction Blacklist Settings Datatypes.
Extraction Language Haskell.
