(* A cell that only counts is remembered if its number is large, so all that read it share the result. *)
(* build: coq2beam -m m CountFromHuge.v run *)
(* check: [6, 6] = m:run(1, 2), [true = Heap(fun() -> m:run(Sign bsl 32000, 1000) end) < 200000 || Sign <- [1, -1]] *)
Require Import List ZArith Streams.
CoFixpoint from (a : Z) := Cons a (from (a + 1)%Z).
Definition run (a : Z) (k : nat) := let s := from a in List.map (fun i => Str_nth (5 + i / 2000) s) (seq 0 k).
