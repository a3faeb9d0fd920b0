(* A development that is set up for OCaml, with two directives for Erlang. *)
Require Import List ZArith String Uint63 Extraction.
Require Import ExtrOcamlBasic ExtrOcamlNatInt ExtrOcamlZInt ExtrOcamlString ExtrOCamlInt63.

Inductive sign := minus | plus.
Extract Inductive sign => "int" ["(-1)" "1"] "(fun m p s -> if s < 0 then m () else p ())".
Definition flip s := match s with minus => plus | plus => minus end.

Definition helper (n : nat) := n * 3.
Definition triple (n : nat) := helper n.
Extract Constant triple => "fun n -> 3 * n".
Fixpoint total (l : list nat) := match l with nil => 0 | n :: l => n + total l end.
Extract Inlined Constant total => "List.fold_left (+) 0".
Definition next (n : nat) := triple n + 1.
Extract Inlined Constant next => "helper".
Extract Inlined Constant map => "List.map".

Definition numbers (n : nat) := total (map next (seq 0 n)).
Definition basics (n : nat) := (Nat.eqb n 1 || Nat.eqb n 2, tt, lt_eq_lt_dec n 1)%bool.
Definition large (z : Z) := (z * z / 3)%Z.
Definition greet (s : string) := ("hi " ++ s)%string.
Definition wrap (i : int) := (i - 1)%uint63.

Inductive result := Good (n : nat) | Bad.
Extract Inductive result => "result" ["ok" "error"].
Definition positive n := match n with 0 => Bad | _ => Good n end.
Extract Constant rev => "lists:sort".
Definition sorted (l : list nat) := rev l.
