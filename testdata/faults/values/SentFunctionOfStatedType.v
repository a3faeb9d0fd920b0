(* A function that ignores an argument gets a warning where it is sent, and none if a definition states its type. *)
(* build: coq2beam -m m SentFunctionOfStatedType.v bare stated 2>warnings && grep -q '`bare` sends' warnings && test "$(wc -l <warnings)" = 1 *)
(* check: 2 = (m:stated(2))(0) *)
From Erlang Require Import Process.
Definition bare (k : nat) := to_term (fun _ : nat => ret k).
Definition pack (f : nat -> Process nat) := to_term f.
Definition stated (k : nat) := pack (fun _ => ret k).
