(* BigN.tail0 of a number depends on its value, but that of zero on its padding. *)
(* inputs: 0 1 96 9223372036854775808 340282366920938463463374607431768211456 *)
From Coq Require Import ZArith List.
From Bignums Require Import BigN.
Import ListNotations.

Definition run (n : Z) : list Z :=
  let a := BigN.of_N (Z.to_N n) in
  map (fun x => BigN.to_Z (BigN.tail0 x)) [a; a * a; a + BigN.N2 DoubleType.W0]%bigN.
