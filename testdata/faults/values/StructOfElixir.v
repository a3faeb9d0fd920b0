(* A struct that would have the name of one of Elixir's own modules, here Date.Range, is refused, as a module of OTP's name is. *)
(* build: ! coq2beam --style=elixir -m date StructOfElixir.v day *)
Record range := { first_day : nat; last_day : nat }.
Definition day n := {| first_day := n; last_day := n |}.
