(* With --native, a type that has the names of nat but another field keeps its constructors. *)
(* build: coqc -w none NatWithOtherField.v && miniml2core --native -o m.core dump.json && core2beam m.core *)
(* check: {'S', true} = m:step('O'), 'O' = m:step({'S', false}) *)
Require Extraction.
Inductive nat := O | S (b : bool).
Definition step n := match n with O => S true | S _ => O end.
Extraction Language JSON.
Extraction "dump" step.
