(* The front and the back of a binary's bytes, which stay in the binary. *)
(* build: coq2beam -m m BytesCutBothWays.v cut *)
(* check: {<<1>>, <<2, 3>>} = m:cut(1, <<1, 2, 3>>), {<<1, 2, 3>>, <<>>} = m:cut(5, <<1, 2, 3>>) *)
Require Import List.
From Erlang Require Import Binary.
Definition cut (n : nat) (b : binary) := match b with of_list l => (of_list (firstn n l), of_list (skipn n l)) end.
