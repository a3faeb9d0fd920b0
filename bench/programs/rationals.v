(* Sums binomial coefficients over squares in lowest terms, with Bignums' BigQ. *)
(* inputs: 0 3 20 *)
(* size: 220 *)
(* group: bigq *)
(* needs: libcoq-bignums *)
(* json only *)
Require Import ZArith QArith List.
From Bignums Require Import BigZ BigQ.
Import ListNotations.
Local Open Scope bigZ_scope.

(* The sum of (-1)^(k+1) C(m, k) / k^2, for k from 1 to m. *)
Fixpoint series (todo : nat) (m k signed_binomial : bigZ) (sum : bigQ) : bigQ :=
  match todo with
  | O => sum
  | S todo' => series todo' m (k + 1) (- (signed_binomial * (m - k) / (k + 1)))
                      (BigQ.red (BigQ.add sum (BigQ.Qq signed_binomial (BigZ.to_N (k * k)))))
  end.

Definition row (m : nat) : Q :=
  let big := BigZ.of_Z (Z.of_nat m) in BigQ.to_Q (series m big 1 big BigQ.zero).

Definition run (n : Z) : list Z :=
  let rows := map row (seq 1 (Z.to_nat n)) in
  let digest f := fold_left (fun h r => (h * 31 + f r) mod 1000000007)%Z rows 0%Z in
  [digest Qnum; digest (fun q => Zpos (Qden q))].
