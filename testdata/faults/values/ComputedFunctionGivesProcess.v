(* A function that gives a Process, in a computed type, has the arity of its definition, as it has at -O0. The token of the Process is no argument. *)
(* build: coq2beam -m m ComputedFunctionGivesProcess.v teller *)
(* check: {arity, 1} = erlang:fun_info(m:teller(true, self()), arity) *)
From Erlang Require Import Process.
Definition teller (b : bool) (p : pid nat) : if b then nat -> Process unit else nat :=
  match b with true => fun n => send p n | false => 0 end.
