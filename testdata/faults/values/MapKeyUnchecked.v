(* Map.find, Map.mem and Map.add raise an error for a number or a boolean from Erlang that is outside the key's type, at any depth. *)
(* build: coq2beam -m m MapKeyUnchecked.v look known distinct *)
(* check: {'Some', 3} = m:look({1, 2}, #{{1, 2} => 3}), {'EXIT', _} = (catch m:look({1.0, 2}, #{{1, 2} => 3})), {'EXIT', _} = (catch m:known([a, -1], #{})), 2 = m:distinct([true, false, true]), {'EXIT', _} = (catch m:distinct([true, false, nil])) *)
From Coq Require Import List.
From Erlang Require Import Map.
Definition look (k : nat * nat) (m : Map.t (nat * nat) nat) := Map.find k m.
Definition known (ks : list nat) (m : Map.t nat nat) := map (fun k => Map.mem k m) ks.
Definition distinct (ks : list bool) := Map.size (Map.of_list (map (fun k => (k, 0)) ks)).
