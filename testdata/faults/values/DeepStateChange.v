(* code_change checks all of a state that is a tuple of ten. *)
(* build: coq2beam -m m DeepStateChange.v srv *)
(* check: {ok, S} = m:init(ok), {ok, S} = m:code_change(1, S, x), {error, _} = m:code_change(1, {{{{{{{{{nil,0},0},0},0},0},0},0},0},0}, x) *)
From Erlang Require Import GenServer.
Definition state := (nat * nat * nat * nat * nat * nat * nat * nat * nat * nat)%type.
Definition srv : server unit state nat state nat :=
  {| init _ := (0, 0, 0, 0, 0, 0, 0, 0, 0, 0); handle_call r s := (s, s); handle_cast _ s := s |}.
