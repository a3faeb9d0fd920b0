(* Optimised Erlang source passes erlc -Werror where a type test meets a term that erlc can see. *)
(* build: coq2beam --emit=erl -m m SourceWerrorKnownTerm.v probe && erlc -Werror m.erl *)
(* check: 'None' = m:probe(1) *)
From Erlang Require Import Process.
Record point := { x : nat; y : nat }.
Definition probe (n : nat) : option (option nat) := of_term (to_term {| x := n; y := 2 |}).
