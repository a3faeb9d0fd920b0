(* A step gives two small results and a large state, which goes to the recursive call. The state must not wait in every frame,
   in the tuple from which erlc reads the results only after that call. *)
(* build: coq2beam -m m StateReadLateByErlc.v run step *)
(* check: true = Live(fun() -> 240600 = m:run(4000, 400, []) end) < 200000 *)
Require Import Arith List.
Record outcome := { state : list nat; id : nat; rank : nat }.
Fixpoint step (size n : nat) (acc : list nat) : outcome :=
  match size with 0 => {| state := acc; id := n; rank := n + n |} | S k => step k n (k :: acc) end.
Fixpoint run size n (old : list nat) := match n with 0 => 0 | S k =>
  let (new, x, y) := step size n (firstn 1 old) in run size k new + x + y end.
