(* Erlang code that takes one element at a time from layered streams pays for each layer once in each step. *)
(* build: coq2beam -m m SteppedLayers.v start next *)
(* check: Go = fun G(0, S) -> S; G(N, S) -> G(N - 1, element(2, m:next(S))) end, Step = fun(L) -> Work(fun() -> Go(20, m:start(L)) end) - Work(fun() -> Go(10, m:start(L)) end) end, true = Step(80) < 8 * Step(20) *)
Require Import Arith Streams.
CoFixpoint from (i : nat) := Cons i (from (S i)).
CoFixpoint zip (a b : Stream nat) := Cons ((hd a + hd b) mod 11) (zip (tl a) (tl b)).
Fixpoint layers n s := match n with O => s | S k => layers k (zip s (tl s)) end.
Definition start n := layers n (from 0).
Definition next (s : Stream nat) := match s with Cons x r => (x, r) end.
