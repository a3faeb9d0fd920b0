(* A partial application of a curried Erlang fun comes back taking its arguments at once. *)
(* build: coq2beam -m m PartialCallback.v run *)
(* check: {'Some', F} = m:run(fun(A) -> fun(B) -> fun(C) -> A + B + C end end end), 6 = F(2, 3) *)
Definition run (f : nat -> nat -> nat -> nat) := Some (f 1).
