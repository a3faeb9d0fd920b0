(* bool and sumbool have the same tags of the user's own, and one native operation gives both. *)
(* build: coq2beam -m m RetaggedSumbool.v odd_code equal same *)
(* check: yes = m:odd_code(1), no = m:equal(1, 2), 1 = m:same(2, 2), 0 = m:same(1, 2) *)
From Coq Require Import Extraction Arith Ascii.
Extract Inductive bool => "bool" ["yes" "no"].
Extract Inductive sumbool => "bool" ["yes" "no"].
Definition odd_code (c : ascii) := match c with Ascii b _ _ _ _ _ _ _ => b end.
Definition equal (x y : nat) := Nat.eqb x y.
Definition same (x y : nat) := if Nat.eq_dec x y then 1 else 0.
Example coq_says : (odd_code one, same 2 2, same 1 2) = (true, 1, 0) := eq_refl.
