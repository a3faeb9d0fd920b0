(* Splits a binary into frames, each of which starts with its size in four bytes. *)
(* coq2beam: Decoder.v decode *)
From Erlang Require Import Binary.

Definition decode (b : binary) := Binary.frames 4 b.
