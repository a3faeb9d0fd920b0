(* A list of functions of full arity crosses in constant time, even if another export gives a staged function in a list of that type. *)
(* build: coq2beam -m m ConverterShared.v push staged *)
(* check: Cost = fun(N) -> L = lists:duplicate(N, hd(m:push([]))), Work(fun() -> m:push(L) end) end, true = Cost(10000) < Cost(10) + 2000 *)
Require Import List Arith. Import ListNotations.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Definition push (l : list (nat -> nat -> nat)) := Nat.add :: l.
Definition staged (n : nat) : list (nat -> nat -> nat) := [fun x => let s := cost x n in fun y => s + y + s].
