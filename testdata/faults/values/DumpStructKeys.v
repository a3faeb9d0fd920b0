(* In a dump alone, only a projection names a struct's key: the variables of another pattern can be the fields' names crosswise. *)
(* build: coqc -w none DumpStructKeys.v && miniml2core --native --style=elixir -o m.core dump.json && core2beam m.core *)
(* check: #{field1 := 1, field2 := 9, step := 2} = m:make(1, 9) *)
Require Extraction.
Record range := { low : nat; high : nat; step : nat }.
Definition make (a b : nat) := {| low := a; high := b; step := 2 |}.
Definition flip (r : range) := let '(Build_range high low _) := r in Build_range low high (step r).
Extraction Language JSON.
Extraction "dump" make flip.
