(* A stream whose cells do a receive_fin receives once for each cell, however often it is walked. *)
(* build: coq2beam -O0 -m m InboxStreamTwice.v run late cycle; coq2beam -m o InboxStreamTwice.v run late cycle *)
(* check: [self() ! {'Add', I} || I <- lists:seq(1, 2000)], [true = (fun({X, Y}) -> X =:= Y end)(M:F(100)) || M <- [m, o], F <- [run, late, cycle]] *)
From Erlang Require Import Process.
Inductive message := Add (n : nat) | Stop.
CoInductive stream := Cons (h : nat) (t : stream).
Definition poll d := match receive_fin d 0 with Add n => n | Stop => 0 end.
CoFixpoint inbox d := Cons (poll d) (inbox d).
Fixpoint take n s := match n with 0 => nil | S k => match s with Cons h t => cons h (take k t) end end.
Definition run n := let s := inbox 0 in (take n s, take n s).
CoFixpoint after (make : nat -> stream) d := Cons d (make d).
Definition late n := let s := after inbox 0 in (take n s, take n s).
CoFixpoint squares k := Cons (k * k) (squares (S k)).
Definition cycle n :=
  let s := cofix s := Cons (poll (n - n)) s in let t := squares n in
  ((take n s, take n t), (take n s, take n t)).
