Require Import ZArith String List.
Require Import ExtrHaskellBasic ExtrHaskellNatInteger ExtrHaskellZInteger ExtrHaskellString.
Extraction Language Haskell.
Definition single (n : nat) := n :: nil.
Extract Constant single => "(\x->x:[])".
Definition run (n : nat) := (single (n - 1), (Z.of_nat n / 2)%Z, orb false (Nat.eqb n 5), ("a" ++ "b")%string).
