(* Two functions take turns to walk down a list, once, before they give a function. *)
(* build: coq2beam -m m MutualSearch.v run *)
(* check: 14 = m:run(4), true = Work(fun() -> m:run(8000) end) < 6 * Work(fun() -> m:run(2000) end) *)
Require Import Arith List. Import ListNotations.
Fixpoint evens (l : list nat) : nat -> nat := match l with [] => plus 2 | _ :: r => odds r end
with odds (l : list nat) : nat -> nat := match l with [] => mult 3 | _ :: r => evens r end.
Definition run (n : nat) := list_sum (map (evens (seq 0 n)) (seq 0 n)).
