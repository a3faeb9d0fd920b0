(* Lists of functions that take or give a handler cross in constant time, and work on both sides. *)
(* build: coq2beam -m m FunctionsOfHandlers.v twice route first *)
(* check: Linear = fun(Add) -> Fill = fun(N) -> fun() -> lists:foldl(fun(_, L) -> Add(L) end, [], lists:seq(1, N)) end end, true = Work(Fill(2000)) < 6 * Work(Fill(500)), (Fill(2))() end, [T, _] = Ts = Linear(fun m:twice/1), {_, Twice} = T(fun(X) -> 3 * X end), 18 = Twice(2), 7 = m:first(Ts), 6 = m:first([fun(H) -> {'Some', H} end]), [R, _] = Linear(fun m:route/1), {_, Add} = R(4), 9 = Add(5) *)
Require Import List. Import ListNotations.
From Erlang Require Import Process.
Definition handler := nat -> Process nat.
Definition twice (l : list (handler -> option handler)) := (fun h => Some (fun x => bind (h x) h)) :: l.
Definition route (l : list (nat -> option handler)) := (fun n => Some (fun x => ret (n + x))) :: l.
Definition first (l : list (handler -> option handler)) :=
  match hd (fun _ => None) l (fun x => ret (S x)) with Some h => h 5 | None => ret 0 end.
