(* A copy of a type that has a directive is built, passes a cast and leaves as the original, with the copy's own tag. *)
(* build: coq2beam -m m CopyLeavesByCast.v run *)
(* check: {'Some', error} = m:run(1), {'Some', ok} = m:run(0) *)
Require Import Extraction.
Class Monad (m : Type -> Type) := { ret : forall A, A -> m A }.
Definition identity : Monad (fun T : Type => T) := {| ret A x := x |}.
Module Base. Inductive mode := Fast | Slow. End Base.
Extract Inductive Base.mode => "mode" ["ok" "error"].
Module Api. Include Base. End Api.
Definition run (n : nat) : option Base.mode :=
  Some match n with 0 => Base.Fast | _ => @ret (fun T : Type => T) identity Api.mode Api.Slow end.
