(* Joins frames, each of which starts with its size in four bytes. *)
(* coq2beam: Encoder.v encode *)
From Erlang Require Import Binary.

Definition encode (payloads : list binary) := Binary.of_frames 4 payloads.
