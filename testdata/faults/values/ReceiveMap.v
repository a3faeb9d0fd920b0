(* A process can receive a message that holds an Erlang.Map. *)
(* build: coq2beam -m m ReceiveMap.v next *)
(* check: self() ! #{1 => 2}, {'Some', #{1 := 2}} = m:next() *)
From Erlang Require Import Process Map.
Definition next : Process (option (Map.t nat nat)) := receive_timeout 0.
