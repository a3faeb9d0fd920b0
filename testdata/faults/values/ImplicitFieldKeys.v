(* A struct's keys are the record's field names, also when Extraction Implicit has removed a field. *)
(* build: coq2beam --style=elixir -m m ImplicitFieldKeys.v make flip *)
(* check: #{low := 1, high := 9} = m:make(1, 9) *)
Require Extraction.
Record range := { ghost : nat; low : nat; high : nat }.
Extraction Implicit Build_range [ghost].
Definition make (a b : nat) := {| ghost := 0; low := a; high := b |}.
Definition flip (r : range) := let '(Build_range _ high low) := r in Build_range 0 low high.
