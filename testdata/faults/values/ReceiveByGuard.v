(* A receive of a type that is not recursive is an ordinary one, and takes just the messages of that type. *)
(* build: coq2beam -m m ReceiveByGuard.v next && ! grep prim_eval m.core *)
(* check: Bad = [{'Put', -1, 'None'}, {'Put', 1, {'Some', nil}}, {'Put', 1, {'Some', {'Inl', 2}}}, {'Put', 1, {'Some', {'Inr', {1, x}}}}, {'Put', 1}, 'Put', [], {'Get', 1}], Good = [{'Put', 1, {'Some', {'Inl', true}}}, 'Stop', {'Put', 0, {'Some', {'Inr', {1, -2}}}}, {'Get', self()}, {'Put', 2, 'None'}], [self() ! M || M <- Bad ++ Good ++ Bad], Good = [M || _ <- Good, {'Some', M} <- [m:next(0)]], 'None' = m:next(0), {messages, Left} = process_info(self(), messages), Left = Bad ++ Bad *)
From Coq Require Import ZArith.
From Erlang Require Import Process.
Inductive message := Put (key : nat) (value : option (bool + nat * Z)) | Get (from : pid nat) | Stop.
Definition next (delay : nat) : Process (option message) := receive_timeout delay.
