(* A small field is read from a large record before the recursive call, and used in one branch after it. The record must not
   wait in every frame. *)
(* build: coq2beam -m m FieldReadSunkByErlc.v run load *)
(* check: true = Live(fun() -> m:run(1200, 1200) end) < 8 * Live(fun() -> m:run(300, 300) end) *)
Require Import Arith List. Import ListNotations.
Record doc := { body : list nat; id : nat; rank : nat }.
Fixpoint load (size n : nat) (acc : list nat) : doc :=
  match size with 0 => {| body := acc; id := n; rank := n * n |} | S k => load k n (k :: acc) end.
Fixpoint run (size n : nat) : nat := match n with 0 => 0 | S k =>
  let d := load size n [] in
  let i := id d in
  let r := run size k in
  if r <? 100 then r + i else r - 1 end.
