(* A delay from Erlang is checked in unoptimised source too, where the receive is unfolded early. *)
(* build: coq2beam -m m --emit=erl -O0 BadDelayAsSource.v wait && erlc m.erl *)
(* check: self() ! 1, {'EXIT', {bad_value, _}} = (catch m:wait({'Some', -1})), {'Some', 1} = m:wait({'Some', 0}) *)
From Erlang Require Import Process.
Definition wait (delay : option nat) : Process (option nat) :=
  match delay with Some ms => receive_timeout ms | None => ret None end.
