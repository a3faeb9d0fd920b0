(* A list of handlers crosses in constant time, though its type is written with an alias in one place only. *)
(* build: coq2beam -m m HandlersUnderAlias.v add *)
(* check: Linear = fun(Add) -> Fill = fun(N) -> fun() -> lists:foldl(fun(_, L) -> Add(L) end, [], lists:seq(1, N)) end end, true = Work(Fill(2000)) < 6 * Work(Fill(500)), (Fill(2))() end, [_, H] = Linear(fun m:add/1), 4 = H(3) *)
From Erlang Require Import Process.
Definition event := nat.
Definition add (l : list (event -> Process nat)) : list (nat -> Process nat) := cons (fun n => ret (S n)) l.
