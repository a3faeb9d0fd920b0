(* A durable machine gets a message that has the tag EXIT but names no process, as any machine does. *)
(* build: coq2beam -m m DurableTakesExitMessage.v adder *)
(* check: {ok, P} = gen_server:start(m, <<"state.log">>, []), P ! {'EXIT', 1, 2}, 3 = gen_server:call(P, ok) *)
From Coq Require Import List. Import ListNotations.
From Erlang Require Import Binary Machine.
Inductive message := EXIT (code turn : nat) | Other.
Definition adder : machine binary nat unit nat unit message unit unit := {|
  initial _ := 0;
  storage file := Some file;
  handle _ e s :=
    match e with Received (EXIT a b) => (s + a + b, []) | Called from _ => (s, [Answer from s]) | _ => (s, []) end;
|}.
