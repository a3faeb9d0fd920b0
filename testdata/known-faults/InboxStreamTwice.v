(* A stream whose cells do a receive_fin receives again when it is walked twice, once the cells have left the table; seen at -O0. *)
(* build: coq2beam -O0 -m m InboxStreamTwice.v run *)
(* check: [self() ! {'Add', I} || I <- lists:seq(1, 400)], {A, A} = m:run(100) *)
From Erlang Require Import Process.
Inductive message := Add (n : nat) | Stop.
CoInductive stream := Cons (h : nat) (t : stream).
Definition poll d := match receive_fin d 0 with Add n => n | Stop => 0 end.
CoFixpoint inbox d := Cons (poll d) (inbox d).
Fixpoint take n s := match n with 0 => nil | S k => match s with Cons h t => cons h (take k t) end end.
Definition run n := let s := inbox 0 in (take n s, take n s).
