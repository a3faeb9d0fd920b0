(* In a stock JSON dump, an inductive type with the names of a coinductive one does not leave as a stream. *)
(* build: coqc NamesakeTurnsLazy.v && ! miniml2core m.json 2>said && grep -e '--strict t0' said && miniml2core --strict t0 -m m m.json > m.core && core2beam m.core *)
(* check: {'Some', {_, 'O', _}} = m:run('O') *)
Require Extraction.
Class Monad (M : Type -> Type) :=
  { mret : forall A, A -> M A; mbind : forall A B, M A -> (A -> M B) -> M B }.
#[global] Instance option_monad : Monad option :=
  { mret A x := Some x; mbind A B m f := match m with Some x => f x | None => None end }.
Module Lazy. CoInductive t := Done | More (n : nat) (r : t). CoFixpoint up n := More n (up (S n)). End Lazy.
Module Strict. Inductive t := Done | More (n : nat) (r : t). End Strict.
Definition run (n : nat) : option Strict.t :=
  mbind _ _ (mret _ (Lazy.up n))
    (fun s => match s with Lazy.More h _ => mret _ (Strict.More h Strict.Done) | _ => None end).
Extraction Language JSON.
Extraction "m.json" run.
