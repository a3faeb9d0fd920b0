(* In unoptimised source, a process that is a parameter or a call is run where it is bound. *)
(* build: coq2beam -m m --emit=erl -O0 ProcessCallAsSource.v twice countdown && erlc m.erl *)
(* check: 6 = m:twice(fun() -> 3 end), ok = m:countdown(self(), 2), {messages, [1, 0]} = process_info(self(), messages) *)
From Erlang Require Import Process.
Definition twice (p : Process nat) := a <- p ;; b <- p ;; ret (a + b).
Fixpoint countdown (to : pid nat) (n : nat) : Process unit :=
  match n with O => ret tt | S k => send to k ;; countdown to k end.
