(* An export sums a long list and then calls an Erlang fun, which calls the export again. The sum must not wait, with the
   list, until that call returns. *)
(* build: coq2beam -m m SunkPastErlangCallback.v step *)
(* check: Walk = fun(N) -> fun() -> (fun Go(0) -> 0; Go(I) -> m:step(lists:seq(1, N), fun(_) -> Go(I - 1) end) end)(N) end end, true = Heap(Walk(1200)) < 8 * Heap(Walk(300)) *)
Require Import List.
Definition step (items : list nat) (k : nat -> nat) := let s := list_sum items in let r := k 0 in r + s.
