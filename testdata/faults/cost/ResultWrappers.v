(* A function whose result holds a function of two arguments gains no wrapper each time that it goes out to Erlang. *)
(* build: coq2beam -m m ResultWrappers.v run *)
(* check: Go = fun G(0, F) -> F; G(N, F) -> m:run(F, fun(H) -> put(h, H), 0 end), G(N - 1, erase(h)) end, Start = fun(_) -> [] end, true = erts_debug:flat_size(Go(1000, Start)) < 2 * erts_debug:flat_size(Go(10, Start)) *)
Definition run (f : nat -> list (nat -> nat -> nat)) (k : (nat -> list (nat -> nat -> nat)) -> nat) := k f.
