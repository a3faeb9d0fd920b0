(* A cell that adds large numbers is computed once, so all that read it share the result. *)
(* build: coq2beam -m m EffortlessBigNumbers.v run *)
(* check: true = Heap(fun() -> m:run(1 bsl 32000, 1000) end) < 200000 *)
Require Import List ZArith Streams.
CoFixpoint fibs (a b : Z) := Cons a (fibs b (a + b)%Z).
Definition run (a : Z) (k : nat) := let s := fibs a a in List.map (fun _ => Str_nth 5 s) (seq 0 k).
