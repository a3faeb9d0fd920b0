(* In the Erlang style `System a b` is {system, A, B}, which gen_server takes for itself, so the machine is refused by name. *)
(* build: ! coq2beam --style=erlang -m m MachineSystemTag.v log 2> log && grep -q "never reach the machine.*System" log *)
From Coq Require Import ZArith List.
From Erlang Require Import Machine.
Import ListNotations.
Inductive entry := System (level code : nat) | User (level code : nat).
Definition step (now : Z) (e : event unit unit entry nat unit) (s : list entry) : list entry * list (action (list entry) entry nat unit) :=
  match e with Called from _ => (s, [Answer from s]) | Received m => (m :: s, []) | _ => (s, []) end.
Definition log : machine unit (list entry) unit (list entry) unit entry nat unit :=
  {| initial _ := []; storage _ := None; handle := step |}.
