(** Booleans, unit and pairs as Erlang's [true], [false], [ok] and [{A, B}].

    A directive's text that starts with a percent sign names a type or function of the
    translator's prelude, miniml/prelude. *)

From Coq Require Extraction.

Extract Inductive bool => "%bool" ["%true" "%false"] "%bool.match".
Extract Inductive sumbool => "%bool" ["%true" "%false"] "%bool.match".
Extract Inductive unit => "%unit" ["%tt"] "%unit.match".
Extract Inductive prod => "%prod" ["%pair"] "%prod.match".
