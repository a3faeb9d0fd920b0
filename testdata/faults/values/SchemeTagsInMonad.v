(* Two unrelated types with a constructor Ok keep their own tags in a Scheme dump, though both pass through one monad's methods. *)
(* build: coqc -w none SchemeTagsInMonad.v && miniml2core -o m.core dump.scm && core2beam m.core *)
(* check: 'Ok0' = m:retry({'Failed', 'O'}), {'Failed', 'O'} = m:retry('Ok0'), {'Some', 'Ok0'} = m:run('Ok0') *)
Require Extraction.
Class Monad (m : Type -> Type) := { pure : forall A, A -> m A; chain : forall A B, m A -> (A -> m B) -> m B }.
Module Health. Inductive t := Ok | Down. End Health.
Module Reply. Inductive t := Ok | Failed (code : nat). End Reply.
Definition both m (_ : Monad m) (r : Reply.t) : m Reply.t := chain _ _ (pure _ Health.Ok) (fun _ => pure _ r).
Definition retry r := match r with Reply.Ok => Reply.Failed 0 | Reply.Failed _ => Reply.Ok end.
Definition maybe : Monad option :=
  {| pure A x := Some x; chain A B x f := match x with Some a => f a | None => None end |}.
Definition run r := both option maybe (retry (retry r)).
Extraction Language Scheme.
Extraction "dump" both retry run.
