(* In a bare JSON dump, an alias shares its directive's text with the type that it stands for. *)
(* build: coqc -w none SharedTextOfAlias.v; miniml2core -e same dump.json > m.core; core2beam m.core *)
(* check: {ok, 'O'} = m:same({ok, 'O'}) *)
Require Extraction.
Inductive a := Good (n : nat) | Bad.
Extract Inductive a => "result" ["ok" "error"].
Definition result := list a.
Definition same (r : a) := r.
Definition other (r : result) := r.
Extraction Language JSON. Extraction "dump" same other.
