(* Erlang source from a dump without source lines compiles, though a foreign call names a record that the module lacks. *)
(* build: coqc -w none SourceIsRecord.v && miniml2core --native --emit=erl -m m -o m.erl dump.json && erlc -Werror m.erl *)
(* check: true = m:is_point({point, 1, 2}), false = m:is_point(1) *)
Require Extraction.
Parameter term : Set.
Parameter tagged : term -> bool.
Extract Constant tagged => "erlang:is_record(%0, point)".
Definition is_point t := tagged t.
Extraction Language JSON.
Extraction "dump" is_point.
