(* In a Scheme dump, a GADT evaluator is not delayed because its first branch gives a stream. *)
(* build: coqc SchemeGadtDelayed.v && miniml2core -m m m.scm > m.core && core2beam m.core *)
(* check: 'O' = m:run('O') *)
Require Extraction.
CoInductive stream := Cons (h : nat) (t : stream).
CoFixpoint zeros := Cons 0 zeros.
Inductive ex : Type -> Type := Zeros : ex stream | Lit (n : nat) : ex nat | Add (a b : ex nat) : ex nat.
Fixpoint eval {A} (e : ex A) : A := match e with Zeros => zeros | Lit n => n | Add a b => eval a + eval b end.
Definition run (n : nat) : nat := eval (Lit n).
Extraction Language Scheme.
Extraction "m.scm" run.
