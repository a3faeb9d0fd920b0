(* Coq-Interval's enclosure of ln (exp (cos 3)), to this many bits. *)
(* size: 1000 *)
(* needs: libcoq-interval *)
(* json only *)
From Coq Require Import ZArith List.
From Bignums Require Import BigZ.
From Interval Require Import Specific_bigint Specific_ops Float_full Float.
Import ListNotations.

Module F := SpecificFloat BigIntRadix2.
Module I := FloatIntervalFull F.

Definition bound (x : F.type) : list Z :=
  match x with Specific_ops.Float m e => [(BigZ.to_Z m mod 1000000007)%Z; BigZ.to_Z e] | _ => [] end.

Definition run (bits : Z) : list Z :=
  let precision := F.PtoP (Z.to_pos bits) in
  let i := I.ln precision (I.exp precision (I.cos precision (I.fromZ precision 3))) in
  bound (I.lower i) ++ bound (I.upper i).
