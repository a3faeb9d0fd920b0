(* A Process that Erlang sends in a message can give a function. *)
(* build: coq2beam -m m ProcessMessageApplied.v run *)
(* check: self() ! {'Job', fun() -> fun(X) -> X + 1 end end}, 2 = m:run() *)
From Erlang Require Import Process.
Inductive message := Job (p : Process (nat -> nat)) | Idle.
Definition run : Process nat :=
  m <- receive ;; match m with Job p => f <- p ;; ret (f 1) | Idle => ret 0 end.
