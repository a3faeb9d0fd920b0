(* The answer of a Key's comparison that comes from Erlang is checked when a map is sorted. *)
(* build: coq2beam -m m KeyOrderFromErlang.v listed *)
(* check: M = #{1 => 0, 2 => 0, 3 => 0}, [1, 2, 3] = m:listed(fun(A, B) when A < B -> 'Lt'; (A, A) -> 'Eq'; (_, _) -> 'Gt' end, M), {'EXIT', _} = (catch m:listed(fun(A, B) when A < B -> lt; (A, A) -> eq; (_, _) -> gt end, M)) *)
From Erlang Require Import Map.
Definition listed {K} `{Key K} (m : Map.t K nat) := Map.keys m.
