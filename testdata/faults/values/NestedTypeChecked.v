(* A message of a nested data type is checked at every depth, and a phantom argument may be any type. *)
(* build: coq2beam -m m NestedTypeChecked.v take *)
(* check: Pairs = fun P(0, X) -> X; P(N, X) -> {P(N - 1, 1), P(N - 1, X)} end, Nest = fun(X) -> lists:foldl(fun(_, T) -> {'Succ', T} end, {'Zero', Pairs(12, X)}, lists:seq(1, 12)) end, Bad = Nest(-1), self() ! {'Tag', Bad, 0}, self() ! {'Tag', Nest(1), 7}, 19 = m:take(), {messages, [{'Tag', Bad, 0}]} = process_info(self(), messages) *)
From Erlang Require Import Process.
Inductive nest (A : Set) := Zero (x : A) | Succ (rest : nest (A * A)).
Inductive any := Any (n : nat) (T : Set) (x : T).
Inductive tagged (A : Type) := Tag (body : nest nat) (n : nat).
Fixpoint depth {A} (t : nest A) := match t with Zero _ _ => 0 | Succ _ r => S (depth r) end.
Definition next : Process (tagged any) := receive.
Definition take := bind next (fun m => match m with Tag _ t n => ret (depth t + n) end).
