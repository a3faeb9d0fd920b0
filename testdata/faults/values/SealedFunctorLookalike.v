(* A type whose origin a sealed functor hides casts no doubt on the other types. *)
(* build: coq2beam -m m SealedFunctorLookalike.v wait other unrelated srv *)
(* check: {reply, {error, _}, 0} = m:handle_call({ok, 5}, from, 0), self() ! {'Buy', 1}, self() ! {ok, 2}, 2 = m:wait() *)
From Erlang Require Import Process GenServer.
Class Monad (M : Type -> Type) :=
  { mret : forall A, A -> M A; mbind : forall A B, M A -> (A -> M B) -> M B }.
#[global] Instance option_monad : Monad option :=
  { mret A x := Some x; mbind A B m f := match m with Some x => f x | None => None end }.
Module Type S. Parameter t : Type. Parameter x : t. Parameter f : t -> nat. End S.
Module Base. Inductive c := C0 | C1 (n : nat). End Base.
Module Type E. End E.
Module F (X : E). Include Base. End F.
Module Z : S. Module P := F Base. Definition t := P.c. Definition x := P.C1 3. Definition f (v : t) := match v with P.C0 => 0 | P.C1 n => n end. End Z.
Definition unrelated (n : nat) := Z.f Z.x + n.
Inductive result := Good (n : nat) | Bad (n : nat).
Extract Inductive result => "result" ["ok" "error"].
Inductive side := Buy (n : nat) | Sell (n : nat).
Definition wait : Process nat := m <- receive ;; ret (match m with Good n => n | Bad _ => 0 end).
Definition other (a : result) (b : side) : option (result * side) := mbind _ _ (mret _ a) (fun x => mret _ (x, b)).
Definition srv : server unit nat side nat nat := {| init _ := 0; handle_call r s := match r with Buy n => (n, s + n) | Sell n => (0, s) end; handle_cast _ s := s |}.
