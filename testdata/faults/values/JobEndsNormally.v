(* A job that gives its result ends normally, so the processes that it has linked go on. *)
(* build: coq2beam -m m JobEndsNormally.v relay *)
(* check: {ok, P} = m:start_link(), gen_server:cast(P, self()), 7 = receive X -> X after 2000 -> lost end *)
From Coq Require Import List.
From Erlang Require Import Machine.
Import ListNotations.
Definition work (to : pid nat) := _ <- spawn_link (A := nat) (sleep 20 ;; send to 7) ;; ret tt.
Definition relay : machine unit unit unit unit (pid nat) unit unit unit := {|
  initial _ := tt;
  storage _ := None;
  handle _ e s := (s, match e with Casted to => [Run tt (work to)] | _ => [] end);
|}.
