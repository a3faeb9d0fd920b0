(* A Process in a computed type is a fun of no arguments, also inside a list, an option or a pair. No other function is near it. *)
(* build: coq2beam -m m ComputedProcessInData.v jobs both *)
(* check: [2] = [F() || F <- m:jobs(true)], {P, 6} = m:both(true), 5 = P() *)
From Erlang Require Import Process.
Definition jobs (b : bool) : if b then list (Process nat) else nat := match b with true => cons (ret 2) nil | false => 1 end.
Definition both (b : bool) : if b then (Process nat * nat)%type else nat := match b with true => (ret 5, 6) | false => 1 end.
