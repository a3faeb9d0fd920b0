(* What Coq cannot extract, next to what it can. *)
Module Type Number. Parameter value : nat. End Number.
Module One. Definition value := 1. End One.

Module Closed (N : Number) : Number. Definition value := S N.value. End Closed.
Module Lost := Closed One.
Definition lost := Lost.value.

Module Open (N : Number). Parameter unknown : nat. Definition value := S N.value. End Open.
Module Found := Open One.
Definition found (b : bool) := if b then Found.value else Found.unknown.

Definition proofs : (True * True) * nat := ((I, I), 3).

Declare Module Promised : Number.
Definition promised := Promised.value.
