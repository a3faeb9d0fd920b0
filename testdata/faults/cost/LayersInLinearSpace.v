(* Layers of a stream zipped with its own tail hold a few cells each, as in OCaml. *)
(* build: coq2beam -m m LayersInLinearSpace.v run *)
(* check: true = Heap(fun() -> m:run(400) end) < 8 * Heap(fun() -> m:run(100) end) *)
Require Import Arith Streams.
CoFixpoint from (i : nat) := Cons i (from (S i)).
Fixpoint layers n s := match n with O => s | S k => layers k (zipWith (fun a b => (a + b) mod 11) s (tl s)) end.
Definition run n := Str_nth n (layers n (from 0)).
