(* Each operation of BigN, BigZ and BigQ, on numbers that nothing takes apart. *)
(* inputs: 0 1 -7 9223372036854775807 -85070591730234615865843651857942052864 *)
From Coq Require Import ZArith QArith List.
From Bignums Require Import BigN BigZ BigQ.
Import ListNotations.
Local Open Scope Z_scope.

Definition flag (b : bool) := if b then 1 else 0.
Definition order c := match c with Lt => -1 | Eq => 0 | Gt => 1 end.
Definition squared {A B} (f : A -> A -> list B) (l : list A) := flat_map (fun a => flat_map (f a) l) l.
Definition digest := fold_left (fun h z => (h * 31 + z) mod (2 ^ 89 - 1)).

Definition naturals (a b : bigN) : list Z :=
  let count := (b mod 200)%bigN in
  map BigN.to_Z
    [BigN.succ a; BigN.pred a; a + b; a - b; a * b; BigN.square a; BigN.sqrt a; a / b; a mod b; BigN.gcd a b;
     fst (BigN.div_eucl a b); snd (BigN.div_eucl a b); BigN.log2 a; BigN.shiftl a count; BigN.shiftr a count;
     BigN.shiftr a b; BigN.land a b; BigN.lor a b; BigN.lxor a b; BigN.ldiff a b; a ^ (b mod 4); BigN.min a b;
     BigN.Ndigits a - BigN.head0 a; BigN.two]%bigN
  ++ [order (BigN.compare a b); flag (BigN.even a); flag (BigN.testbit a count); flag (BigN.eqb a b)].

(* A match shows the sign of zero. *)
Definition signed (z : bigZ) := match z with BigZ.Pos n => 2 * BigN.to_Z n | BigZ.Neg n => 2 * BigN.to_Z n + 1 end.

Definition integers (a b : bigZ) : list Z :=
  let count := BigZ.rem b 100 in
  map signed
    [BigZ.succ a; BigZ.pred a; - a; BigZ.abs a; a + b; a - b; a * b; BigZ.square a; BigZ.sqrt a; a / b; a mod b;
     fst (BigZ.div_eucl a b); snd (BigZ.div_eucl a b); BigZ.quot a b; BigZ.rem a b; BigZ.gcd a b; BigZ.log2 a;
     BigZ.shiftl a count; BigZ.land a b; BigZ.lor a b; BigZ.lxor a b; a ^ BigZ.rem b 4; BigZ.max a b]%bigZ
  ++ [order (BigZ.compare a b); flag (BigZ.odd a)].

Definition fractions (a b : bigQ) : list Z :=
  flat_map (fun q => let q := BigQ.to_Q q in [Qnum q; Zpos (Qden q)])
    [a + b; a - b; a * b; a / b; BigQ.red (a + b); BigQ.add_norm a b; BigQ.mul_norm a b; BigQ.inv_norm a; a ^ (-2)]%bigQ
  ++ [order (BigQ.compare a b)].

Definition run (n : Z) : list Z :=
  let z := BigZ.of_Z n in
  [digest (squared naturals [BigZ.to_N z; 0; 1; 12; 9223372036854775808; BigN.N0 (Uint63.of_Z n);
                             1606938044258990275541962092341162602522202993782792835301381]%bigN) 0;
   digest (squared integers [z; 0; BigZ.Neg 0; 1; -1; 12; -18446744073709551629]%bigZ) 0;
   digest (squared fractions [BigQ.Qz z; 0; BigQ.Qq z 6; BigQ.Qq (-4) 0; BigQ.Qq (-10) 18446744073709551616]%bigQ) 0].
