(* Axioms that directives realise, in the style that Verlang uses. *)
Require Import Extraction ZArith.
Extract Inductive bool => bool [true false].
Extract Inductive sumbool => bool [true false].
Extract Inductive option => option [Some None].
Extract Inductive sumor => option [Some None].
Axiom int : Type.
Axiom zero nothing minus_one : int.
Axiom tuple : Type -> nat -> Type.
Axiom empty : forall A, tuple A 0.
Axiom push : forall {T A U}, T -> A -> U.
Axiom same : forall a b : int, {a = b} + {a <> b}.
Axiom verbose : bool.
Extract Inlined Constant zero => "0".
Extract Inlined Constant nothing => "0".
Extract Inlined Constant minus_one => "(-1)".
Extract Inlined Constant empty => "{}".
Extract Inlined Constant push => "erlang~append_element".
Extract Inlined Constant same => "erlang~=:=".
Extract Constant verbose => "false".
Definition run (n : nat) : tuple int 1 * bool * bool * bool * option nat :=
  (push (empty int) minus_one, if same zero nothing then true else false, verbose, Nat.eqb n 1,
   if Nat.eq_dec n 1 then Some n else None).
