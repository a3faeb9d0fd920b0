(* In the Elixir style `Some (System a b)` is {system, A, B} too, which gen_server would take, so the machine is refused. *)
(* build: ! coq2beam --style=elixir -m m SystemTagInOption.v log 2> log && grep -q "never reach the machine.*System" log *)
From Coq Require Import ZArith List.
From Erlang Require Import Machine.
Import ListNotations.
Inductive entry := System (level code : nat) | Other.
Definition step (now : Z) (e : event unit unit (option entry) nat unit) (count : nat) : nat * list (action nat (option entry) nat unit) :=
  match e with Called from _ => (count, [Answer from count]) | Received _ => (S count, []) | _ => (count, []) end.
Definition log : machine unit nat unit nat unit (option entry) nat unit := {| initial _ := 0; storage _ := None; handle := step |}.
