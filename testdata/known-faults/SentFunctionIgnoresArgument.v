(* A function in a message has the usual form, though only Coq knows the type of an argument that it ignores. *)
(* build: coq2beam -m m SentFunctionIgnoresArgument.v job *)
(* check: 2 = (m:job(2))(0) *)
From Erlang Require Import Process.
Definition job (k : nat) := to_term (fun _ : nat => ret k).
