(* In a stock JSON dump, a receive of a type that another may be a copy of is refused. *)
(* build: coqc -Q "$ROOT/build/theories" Erlang ReceiveTakesLookalike.v && ! miniml2core m.json 2>said && grep 'is a copy of' said *)
From Erlang Require Import Process.
Class Monad (M : Type -> Type) :=
  { mret : forall A, A -> M A; mbind : forall A B, M A -> (A -> M B) -> M B }.
#[global] Instance option_monad : Monad option :=
  { mret A x := Some x; mbind A B m f := match m with Some x => f x | None => None end }.
Inductive result := Good (n : nat) | Bad (n : nat).
Extract Inductive result => "result" ["ok" "error"].
Inductive side := Buy (n : nat) | Sell (n : nat).
Definition wait : Process nat := m <- receive ;; ret (match m with Good n => n | Bad _ => 0 end).
Definition other (a : result) (b : side) : option (result * side) := mbind _ _ (mret _ a) (fun x => mret _ (x, b)).
Extraction Language JSON.
Extraction "m.json" wait other.
