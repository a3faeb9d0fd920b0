(* A string from Erlang is checked before atom_of_string makes an atom of it. *)
(* build: coq2beam -m m AtomOfBadString.v atoms *)
(* check: [b] = m:atoms(["b"]), true = Raises(fun() -> m:atoms([[<<"b">>]]) end), true = Raises(fun() -> m:atoms([["a", "b"]]) end) *)
From Coq Require Import List.
From Erlang Require Import Process.
Definition atoms := map atom_of_string.
