(* Nil and Nil0 of one type would both be [] in a Scheme dump that never matches them, so it is refused. *)
(* build: coqc -w none SchemeNilSiblings.v; if miniml2core -o m.core two.scm 2>log; then exit 1; fi; grep -q 'constructor of list' log; miniml2core -o m.core one.scm; core2beam m.core *)
(* check: [] = m:empty() *)
Require Extraction.
Inductive answer := Nil | Nil0.
Definition pick (b : bool) := if b then Nil else Nil0.
Definition empty : list nat := nil.
Extraction Language Scheme.
Extraction "two" pick.
Extraction "one" empty.
