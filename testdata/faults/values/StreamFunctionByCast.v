(* A function that gives a stream has the arity of its type when it leaves through a monad. *)
(* build: coq2beam -m m StreamFunctionByCast.v give first *)
(* check: {'Some', F} = m:give(1), 6 = m:first(F(2, 3)) *)
Class Monad (m : Type -> Type) := { ret : forall A, A -> m A; bind : forall A B, m A -> (A -> m B) -> m B }.
Definition maybe : Monad option := {| ret A x := Some x; bind A B x f := match x with Some a => f a | None => None end |}.
CoInductive stream := Done | More (head : nat) (tail : stream).
Definition first (s : stream) := match s with More h _ => h | Done => 0 end.
CoFixpoint from (n : nat) : stream := More n (from (S n)).
Definition give (n : nat) : option (nat -> nat -> stream) := @ret option maybe _ (fun a b => from (n + a + b)).
