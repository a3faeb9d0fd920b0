(* In a bare JSON dump, a function in a type that shares its directive's text keeps its erased argument. *)
(* build: coqc -w none BareSharedDirectiveFunction.v; miniml2core dump.json > m.core; core2beam m.core *)
(* check: {ok, F, 'O'} = m:make('O'), 'O' = F('O') *)
Require Extraction.
Inductive a := A (f : Set -> nat -> nat) (n : nat).
Inductive b := B (m n : nat).
Extract Inductive a => "result" ["ok"].
Extract Inductive b => "result" ["ok"].
Definition other n := B n n.
Definition make n := A (fun _ x => x) n.
Extraction Language JSON. Extraction "dump" make other.
