(* The translator takes a receive of a function whose result is ignored, or of a type with a parameter that only a pid has. *)
(* build: coq2beam -m m ReceiveIgnoresResult.v call work 2>/dev/null *)
(* check: Me = self(), Me ! {1, fun(N) -> Me ! {ran, N} end}, 1 = m:call(), receive {ran, 1} -> ok after 0 -> error(not_run) end, Me ! {'Request', Me, fun() -> 7 end}, 7 = m:work() *)
From Erlang Require Import Process.
Definition call := '(n, f) <- @receive (nat * (nat -> Process unit)) _ ;; f n ;; ret 1.
Inductive request A := Request (from : pid A) (job : Process nat) | Quit.
Definition work := m <- @receive (request nat) _ ;; match m with Request _ _ job => job | Quit _ => ret 0 end.
