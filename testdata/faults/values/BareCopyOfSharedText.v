(* In a bare JSON dump, a type shares its directive's text with another, and is not merged with its copy. *)
(* build: coqc -w none BareCopyOfSharedText.v; miniml2core dump.json > m.core; core2beam m.core *)
(* check: 'O' = m:run('O') *)
Require Extraction.
Module Base. Inductive t := Good (n : nat) | Bad (n : nat) (r : t).
  Definition make n := Good n.
  Definition value (r : t) := match r with Good n => n | Bad n _ => S n end. End Base.
Inductive other := Fine (b : bool) | Wrong (b : bool) (n : nat).
Extract Inductive Base.t => "result" ["ok" "error"].
Extract Inductive other => "result" ["ok" "error"].
Module Alias := Base.
Definition run n := Alias.value (Base.make n).
Definition fine b := Fine b.
Extraction Language JSON. Extraction "dump" run fine.
