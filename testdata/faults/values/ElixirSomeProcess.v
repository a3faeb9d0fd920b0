(* A bare Some from Erlang may hold a Process. *)
(* build: coq2beam -m m --style=elixir ElixirSomeProcess.v run *)
(* check: 7 = m:run(fun() -> 7 end), 0 = m:run(nil) *)
From Erlang Require Import Process.
Definition run (job : option (Process nat)) := match job with Some p => p | None => ret 0 end.
