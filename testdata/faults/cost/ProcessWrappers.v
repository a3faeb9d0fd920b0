(* A function that must be wrapped gains no wrapper each time that it goes out and in again, and is unwrapped only at its own type. *)
(* build: coq2beam -m m ProcessWrappers.v handler job proved other *)
(* check: Go = fun G(0, _, F) -> F; G(N, Name, F) -> G(N - 1, Name, element(1, m:Name(F, 0))) end, [begin Last = Go(1000, Name, F), 5 = apply(Last, Args), true = erts_debug:flat_size(Last) =< erts_debug:flat_size(Go(10, Name, F)) end || {Name, F, Args} <- [{handler, fun(X) -> X + 1 end, [4]}, {job, fun() -> 5 end, []}, {proved, fun(X) -> X + 1 end, [4]}]], 5 = m:other(Go(3, handler, fun(X) -> X + 1 end)), Inner = Go(3, job, fun() -> 5 end), 6 = (Go(3, job, fun() -> Inner() + 1 end))() *)
From Erlang Require Import Process.
Definition handler (f : nat -> Process nat) (n : nat) := (f, S n).
Definition job (p : Process nat) (n : nat) := (p, S n).
Definition proved (f : forall n : nat, n = n -> nat) (n : nat) := (f, S n).
Definition other (f : forall n : nat, n = n -> nat) := f 4 eq_refl.
