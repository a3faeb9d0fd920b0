(* A loop that ends each turn in a foreign call runs in constant space, as between Erlang modules. *)
(* build: coq2beam -m m TailCallForeign.v run serve *)
(* check: true = Heap(fun() -> 0 = m:run(100000) end) < 20000, true = Heap(fun() -> 0 = m:serve(100000) end) < 20000 *)
From Erlang Require Import Process.
Parameter run_again : nat -> nat.
Parameter serve_again : nat -> Process nat.
Extract Constant run_again => "erlang:apply(m, run, [%0])".
Extract Constant serve_again => "erlang:apply(m, serve, [%0])".
Definition run (n : nat) := match n with 0 => 0 | S k => run_again k end.
Definition serve (n : nat) := match n with 0 => ret 0 | S k => serve_again k end.
