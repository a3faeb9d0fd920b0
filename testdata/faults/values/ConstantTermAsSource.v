(* erlc sees that a constant passes the test of its type, and must find nothing to warn of. *)
(* build: coq2beam --emit=erl -m m ConstantTermAsSource.v three && erlc -Werror m.erl *)
(* check: 3 = m:three() *)
From Erlang Require Import Process.
Definition three := match @of_term nat _ (to_term 3) with Some n => n | None => 0 end.
