(* A function whose parameter is a function of two arguments gains no wrapper each time that it comes in from Erlang. *)
(* build: coq2beam -m m HigherOrderWrappers.v run *)
(* check: Go = fun G(0, F) -> F; G(N, F) -> G(N - 1, element(1, m:run(F, 0))) end, true = erts_debug:flat_size(Go(1000, fun(_) -> 1 end)) < 2 * erts_debug:flat_size(Go(10, fun(_) -> 1 end)) *)
Definition run (f : (nat -> nat -> nat) -> nat) (n : nat) := (f, S n).
