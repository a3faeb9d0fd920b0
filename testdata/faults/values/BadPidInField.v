(* A field that is no pid raises an error when it is compared as a process or used as a key, and decides no answer. *)
(* build: coq2beam -m m BadPidInField.v same look *)
(* check: Good = {'Build_lock', self(), 1}, Bad = {'Build_lock', nil, 1}, true = m:same(Good, Good), {'EXIT', _} = (catch m:same(Bad, Bad)), {'EXIT', _} = (catch m:same(Good, Bad)), {'EXIT', _} = (catch m:look(Bad, #{})) *)
From Erlang Require Import Map Machine.
Record lock := { owner : process; count : nat }.
Definition same (a b : lock) := key_eqb (owner a) (owner b).
Definition look (l : lock) (m : Map.t process nat) := Map.find (owner l) m.
