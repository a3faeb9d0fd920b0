(* From a bare dump, a copy that passes a cast leaves with the tags of the type that the export declares. *)
(* build: coqc -w none CopyLeavesInJson.v; miniml2core -e run bare.json > m.core; core2beam m.core *)
(* check: {'Some', error} = m:run({'S', 'O'}), {'Some', ok} = m:run('O') *)
Require Import Extraction.
Class Monad (m : Type -> Type) := { ret : forall A, A -> m A }.
Definition identity : Monad (fun T : Type => T) := {| ret A x := x |}.
Module Base. Inductive mode := Fast | Slow. End Base.
Extract Inductive Base.mode => "speed" ["ok" "error"].
Module Api. Include Base. End Api.
Definition run (n : nat) : option Base.mode :=
  Some match n with 0 => Base.Fast | _ => @ret (fun T : Type => T) identity Api.mode Api.Slow end.
Extraction Language JSON. Extraction "bare" run.
