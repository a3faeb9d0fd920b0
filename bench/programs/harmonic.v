(* Sums binomial coefficients over squares as exact fractions in lowest terms, with Bignums' BigZ. *)
(* inputs: 0 3 20 *)
(* size: 220 *)
(* needs: libcoq-bignums *)
(* json only *)
Require Import ZArith List.
From Bignums Require Import BigZ.
Import ListNotations.
Local Open Scope bigZ_scope.

Record fraction := Fraction { numerator : bigZ; denominator : bigZ }.

Definition lowest (p q : bigZ) : fraction := let g := BigZ.gcd p q in Fraction (p / g) (q / g).
Definition plus (a b : fraction) : fraction :=
  lowest (numerator a * denominator b + numerator b * denominator a) (denominator a * denominator b).

(* The sum of (-1)^(k+1) C(m, k) / k^2, for k from 1 to m. *)
Fixpoint series (todo : nat) (m k signed_binomial : bigZ) (sum : fraction) : fraction :=
  match todo with
  | O => sum
  | S todo' => series todo' m (k + 1) (- (signed_binomial * (m - k) / (k + 1)))
                      (plus sum (Fraction signed_binomial (k * k)))
  end.

Definition row (m : nat) : fraction :=
  let big := BigZ.of_Z (Z.of_nat m) in series m big 1 big (Fraction 0 1).

Definition run (n : Z) : list Z :=
  let rows := map row (seq 1 (Z.to_nat n)) in
  let digest f := BigZ.to_Z (fold_left (fun h r => (h * 31 + f r) mod 1000000007) rows 0) in
  [digest numerator; digest denominator].
