(* Lists of handlers, and of handlers that have had their first arguments, cross in constant time, and work on both sides. *)
(* build: coq2beam -m m QueueOfPartialCalls.v subscribe narrow queue later drain tell *)
(* check: Linear = fun(Add) -> Fill = fun(N) -> fun() -> lists:foldl(fun(_, L) -> Add(L) end, [], lists:seq(1, N)) end end, true = Work(Fill(2000)) < 6 * Work(Fill(500)), (Fill(2))() end, [Own, _] = Wide = Linear(fun m:subscribe/1), 34 = Own(3, 4), [H, _] = Linear(fun(L) -> m:narrow(Wide, L) end), 15 = H(5), [J, _] = Jobs = Linear(fun(L) -> m:queue([H], L) end), 12 = J(), [G] = m:narrow([fun(A, B) -> A + 100 * B end], []), 301 = G(3), [K | _] = More = m:queue([G], Jobs), 201 = K(), 232 = m:drain([fun() -> 7 end | More]), [C] = m:later(K, []), 201 = C(0), [201, 901, 19, 9] = m:tell([C, G, H, fun(X) -> X end], 9) *)
Require Import List. Import ListNotations.
From Erlang Require Import Process.
Definition subscribe (l : list (nat -> nat -> Process nat)) := (fun a b => ret (10 * a + b)) :: l.
Definition narrow (l : list (nat -> nat -> Process nat)) (hs : list (nat -> Process nat)) := match l with h :: _ => h 1 :: hs | [] => hs end.
Definition queue (hs : list (nat -> Process nat)) (q : list (Process nat)) := match hs with h :: _ => h 2 :: q | [] => q end.
Definition later (p : Process nat) (hs : list (nat -> Process nat)) := (fun _ => p) :: hs.
Definition drain (q : list (Process nat)) := fold_left (fun sum p => a <- sum ;; b <- p ;; ret (a + b)) q (ret 0).
Definition tell (hs : list (nat -> Process nat)) n := fold_right (fun h rest => a <- h n ;; r <- rest ;; ret (a :: r)) (ret []) hs.
