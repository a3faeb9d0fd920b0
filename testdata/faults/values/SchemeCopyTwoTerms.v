(* From a Scheme dump, a value leaves with one tag, whether the original built it or a copy that is never matched. *)
(* build: coqc SchemeCopyTwoTerms.v && miniml2core -m m m.scm > m.core && core2beam m.core *)
(* check: 'Red' = m:run('False'), 'Red' = m:run('True'), [{'S', 'O'} = m:num(Red) || Red <- ['Red', 'Red0']] *)
Require Extraction.
Module C. Inductive t := Red | Green. Definition num (v : t) := match v with Red => 1 | Green => 2 end. End C.
Module D. Include C. End D.
Definition run (b : bool) : C.t := if b then D.Red else C.Red.
Extraction Language Scheme.
Extraction "m.scm" run C.num.
