(* Lists of handlers cross in constant time, though one polymorphic constant is used at both their types. *)
(* build: coq2beam -m m HandlersOfPolymorphicConstant.v flags counts *)
(* check: Linear = fun(Add) -> Fill = fun(N) -> fun() -> lists:foldl(fun(_, L) -> Add(L) end, [], lists:seq(1, N)) end end, true = Work(Fill(2000)) < 6 * Work(Fill(500)), (Fill(2))() end, [_, F] = Linear(fun m:flags/1), true = F(true), [_, C] = Linear(fun m:counts/1), 3 = C(3) *)
Require Import List. Import ListNotations.
From Erlang Require Import Process.
Definition defaults {A} : list (A -> Process A) := [fun a => ret a].
Definition flags (l : list (bool -> Process bool)) := defaults ++ l.
Definition counts (l : list (nat -> Process nat)) := defaults ++ l.
