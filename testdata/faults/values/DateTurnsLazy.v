(* In a stock JSON dump, a record that may be the copy of a stream does not leave as one unless the user says so. *)
(* build: coqc DateTurnsLazy.v && ! miniml2core m.json 2>said && grep -e '--strict date' said && miniml2core --strict date -m m m.json > m.core && core2beam m.core *)
(* check: {'Some', {'O', 'O'}} = m:run('O') *)
Require Extraction.
Class Monad (M : Type -> Type) :=
  { mret : forall A, A -> M A; mbind : forall A B, M A -> (A -> M B) -> M B }.
#[global] Instance option_monad : Monad option :=
  { mret A x := Some x; mbind A B m f := match m with Some x => f x | None => None end }.
CoInductive stream := Cons (h : nat) (t : stream).
CoFixpoint from n := Cons n (from (S n)).
Inductive date := Date (month day : nat).
Extract Inductive date => "date" [""].
Definition run (n : nat) : option date :=
  mbind _ _ (mret _ (from n)) (fun s => match s with Cons h _ => mret _ (Date h 0) end).
Extraction Language JSON.
Extraction "m.json" run.
