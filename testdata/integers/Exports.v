(* Exports whose numbers come from Erlang, go there, or do neither. *)
Require Import Extraction ZArith List Ascii.
Import ListNotations.

Definition successor (p : positive) := Pos.succ p.
Definition append_bit (z : Z) := (2 * z + 1)%Z.
Definition one_more (n : nat) := 1 + n.
Definition at_most_three (n : nat) := Nat.min 3 n.
Definition shared_copies (count : Z) := let n := Z.to_nat count in map (fun i => i + n) (repeat 1 n).

Fixpoint zeros (p : positive) : nat := match p with xO q => S (zeros q) | _ => O end.
Definition walk (count : Z) := Z.of_nat (zeros (Z.iter count xO xH)).
Definition halve (count : Z) := Z.iter count Z.div2 (Z.iter count (Z.mul 2) 5%Z).

Fixpoint churn (count : nat) (m h : Z) : Z :=
  match count with O => h | S k => churn k m (Z.lxor ((h * 48271 + 11) mod m) (Z.shiftr h 7))%Z end.
Definition least (n : Z) :=
  [fold_left Z.min (map (fun i => Z.of_nat i * 48271 mod 2147483647)%Z (seq 1 (Z.to_nat n))) (2 ^ 31)%Z].
Fixpoint factorial (n : nat) := match n with O => 1 | S k => n * factorial k end.
Definition residue (n : nat) := factorial n mod 1009.
Definition power (a b : Z) := (a ^ b mod 1000 + Z.gcd a b)%Z.
Definition capital (c : ascii) := if Ascii.leb "a" c then ascii_of_nat (nat_of_ascii c - 32) else c.

Definition sign_of_sum (a b : Z) := match (a + b)%Z with Zpos (xI (xO _)) => Gt | Zpos _ => Eq | _ => Lt end.

(* Each use has other forms, which are more than a definition may have variants for. *)
Fixpoint steps (n : nat) (a b c d e : Z) :=
  match n with O => (a, b, c, d, e) | S k => steps k (a + 1) (b + 2) (c + 3) (d + 4) (e + 5) end%Z.
Definition sum '(a, b, c, d, e) := (a * b + c * d + e)%Z.
Definition many (x : Z) :=
  [sum (steps 3 x x x x x); sum (steps 3 x x x x 1); sum (steps 3 x x x 1 x); sum (steps 3 x x x 1 1);
   sum (steps 3 x x 1 x x); sum (steps 3 x x 1 x 1); sum (steps 3 x x 1 1 x); sum (steps 3 x x 1 1 1);
   sum (steps 3 x 1 x x x); sum (steps 3 x 1 x x 1); sum (steps 3 x 1 x 1 x); sum (steps 3 x 1 x 1 1);
   sum (steps 3 x 1 1 x x); sum (steps 3 x 1 1 x 1); sum (steps 3 x 1 1 1 x); sum (steps 3 x 1 1 1 1);
   sum (steps 3 1 x x x x); sum (steps 3 1 x x x 1); sum (steps 3 1 x x 1 x); sum (steps 3 1 x x 1 1)]%Z.

Extraction Language Scheme.
Extraction "exports" successor append_bit one_more at_most_three shared_copies walk halve churn least residue power capital
  sign_of_sum many.
Extraction Language JSON.
Extraction "exports" successor append_bit one_more at_most_three shared_copies walk halve churn least residue power capital
  sign_of_sum many.
