(* From a Scheme dump, constructors called Nil2 and Cons3 keep their tags, since no clash can have given them those numbers. *)
(* build: coqc SchemeConsStem.v && miniml2core -m m m.scm > m.core && core2beam m.core *)
(* check: 'Nil2' = m:empty('True'), {'Cons3', 'O', 'O'} = m:cell('O') *)
Require Extraction.
Inductive value := Nil2 | One | Cons3 (a b : nat).
Definition empty (b : bool) := if b then Nil2 else One.
Definition cell (n : nat) := Cons3 n n.
Extraction Language Scheme.
Extraction "m.scm" empty cell.
