(* A bare JSON dump does not tell in which of two types with one directive a function crosses, so it is refused by name. *)
(* build: coqc -w none BareSharedDirectiveFunction.v; ! miniml2core dump.json > m.core 2> log && grep -q 'different types have the directive `result`' log *)
Require Extraction.
Inductive a := A (f : Set -> nat -> nat) (n : nat).
Inductive b := B (m n : nat).
Extract Inductive a => "result" ["ok"].
Extract Inductive b => "result" ["ok"].
Definition other n := B n n.
Definition make n := A (fun _ x => x) n.
Extraction Language JSON. Extraction "dump" make other.
