(* A copy of list with tags of its own is taken by ++ and rev, and leaves as a list. *)
(* build: coqc -w none ListCopyWithTags.v; miniml2core -e run -e same bare.json > m.core; core2beam m.core *)
(* check: ['Lt', 'Gt', 'Eq'] = m:run(['Eq']), ['Lt', 'Gt'] = m:same('True'), [] = m:same('False') *)
Require Import Extraction List.
Class Monad (m : Type -> Type) := { ret : forall A, A -> m A }.
Definition identity : Monad (fun T : Type => T) := {| ret A x := x |}.
Module Copy := Coq.Init.Datatypes.
Extract Inductive Copy.list => "stack" ["empty" "push"].
Definition two : list comparison := @ret (fun T : Type => T) identity (Copy.list comparison) (Copy.cons Lt (Copy.cons Gt Copy.nil)).
Definition run (l : list comparison) := two ++ rev l.
Definition same (b : bool) := if b then two else nil.
Extraction Language JSON. Extraction "bare" run same.
