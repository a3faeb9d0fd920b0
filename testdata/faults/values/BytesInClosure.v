(* The tail of `to_list b` is a list when a local function uses it. *)
(* build: coq2beam -m m BytesInClosure.v run *)
(* check: [{1, [2, 3]}] = m:run(<<1, 2, 3>>, [1]) *)
From Coq Require Import List.
From Erlang Require Import Binary.
Definition run (b : binary) (xs : list nat) :=
  match to_list b with nil => nil | _ :: rest => map (fun i => (i, rest)) xs end.
