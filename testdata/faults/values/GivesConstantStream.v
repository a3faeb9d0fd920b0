(* A function that gives a constant stream has the arity of its type when Erlang gets it inside a value or as a callback's argument. *)
(* build: coq2beam -m m GivesConstantStream.v first choices give *)
(* check: [F] = m:choices(0), 2 = m:first(F(false)), 1 = m:give(fun(P) -> m:first(P(true)) end) *)
CoInductive stream := Next (head : nat) (tail : stream).
CoFixpoint ones := Next 1 ones.
CoFixpoint twos := Next 2 twos.
Definition first (s : stream) := match s with Next n _ => n end.
Definition pick (b : bool) := if b then ones else twos.
Definition choices (n : nat) := cons pick nil.
Definition give (k : (bool -> stream) -> nat) := k pick.
