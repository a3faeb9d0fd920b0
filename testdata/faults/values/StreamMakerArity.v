(* A function that gives a stream leaves with the arity of its type. *)
(* build: coq2beam -m m StreamMakerArity.v maker give head *)
(* check: {'Some', F} = m:maker(0), 3 = m:head(F(3)), 4 = m:give(fun(G) -> m:head(G(4)) end) *)
CoInductive stream := Cons (h : nat) (t : stream).
CoFixpoint from n := Cons n (from (S n)).
Definition head s := match s with Cons h _ => h end.
Definition maker (k : nat) := Some from.
Definition give (f : (nat -> stream) -> nat) := f from.
