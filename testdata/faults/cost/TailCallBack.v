(* A loop that goes through an export and back to Erlang in tail position runs in constant space, as between Erlang modules. *)
(* build: coq2beam -m m TailCallBack.v run *)
(* check: true = Heap(fun() -> m:run(fun K(0) -> 0; K(I) -> m:run(K, I - 1) end, 100000) end) < 20000 *)
Definition run (k : nat -> nat) (n : nat) := k n.
