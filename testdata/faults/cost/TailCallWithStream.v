(* A loop that ends each turn in a foreign call runs in constant space, also if it reads a stream. *)
(* build: coq2beam -m m TailCallWithStream.v serve ids *)
(* check: true = Heap(fun() -> 100000 = m:serve(m:ids(), 100000) end) < 20000 *)
From Erlang Require Import Process.
Require Import Streams.
Parameter serve_again : Stream nat -> nat -> Process nat.
Extract Constant serve_again => "erlang:apply(m, serve, [%0, %1])".
CoFixpoint from n := Cons n (from (S n)).
Definition serve (s : Stream nat) (n : nat) := match n with 0 => ret (hd s) | S k => match s with Cons _ r => serve_again r k end end.
Definition ids := from 0.
