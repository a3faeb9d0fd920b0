(* A server whose work is so small that gen_server, and checking each request, is all of its cost. *)
(* coq2beam: Tally.v tally *)
Require Import ZArith.
From Erlang Require Import GenServer.

Inductive request := Add (amount : Z) | Read.

Definition tally : server Z Z request Z unit := {|
  init start := start;
  handle_call r sum := match r with Add amount => (sum, sum + amount)%Z | Read => (sum, sum) end;
  handle_cast _ _ := 0%Z;
|}.
