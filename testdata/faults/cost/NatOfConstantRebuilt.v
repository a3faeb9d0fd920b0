(* A look-up in a constant table of plain nats shares the one that it finds, and does not build it again. *)
(* build: coq2beam --plain -m m NatOfConstantRebuilt.v look *)
(* check: Nine = lists:foldl(fun(_, N) -> {'S', N} end, 'O', lists:seq(1, 9)), m:look(Nine), true = Work(fun() -> m:look(Nine) end) < 1000 *)
Require Import List.
Fixpoint fact n := match n with 0 => 1 | S k => n * fact k end.
Definition table := map fact (seq 0 10).
Definition look i := nth i table 0.
