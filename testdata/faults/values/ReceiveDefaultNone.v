(* A default of receive_fin that could be the message or the result is refused. *)
(* build: ! coq2beam -m m ReceiveDefaultNone.v run 2>said && grep 'does not tell' said *)
From Erlang Require Import Process.
Definition run (d : nat) : option bool :=
  match receive_fin d (@None nat) with Some n => Some (Nat.eqb n 0) | None => Some false end.
