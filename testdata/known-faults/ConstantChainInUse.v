(* Constants that extend one large constant share it, so storing them takes the space of one, though a function uses each. *)
(* build: coq2beam -m m ConstantChainInUse.v run *)
(* check: code:load_file(m), #{memory := A} = persistent_term:info(), m:run(1), #{memory := B} = persistent_term:info(), true = (B - A) div 8 < 40000 *)
Require Import List ZArith. Import ListNotations.
Definition c0 := seq 0 (Z.to_nat 3000).
Definition c1 := length c0 :: c0.
Definition c2 := length c1 :: c1.
Definition c3 := length c2 :: c2.
Definition c4 := length c3 :: c3.
Definition c5 := length c4 :: c4.
Definition c6 := length c5 :: c5.
Definition c7 := length c6 :: c6.
Definition c8 := length c7 :: c7.
Definition c9 := length c8 :: c8.
Definition c10 := length c9 :: c9.
Definition c11 := length c10 :: c10.
Definition c12 := length c11 :: c11.
Definition c13 := length c12 :: c12.
Definition c14 := length c13 :: c13.
Definition c15 := length c14 :: c14.
Definition c16 := length c15 :: c15.
Definition c17 := length c16 :: c16.
Definition c18 := length c17 :: c17.
Definition c19 := length c18 :: c18.
Definition c20 := length c19 :: c19.
Definition run (n : nat) := [c20; c15; c10; c5; c19; c18; c17; c16; c14; c13; c12; c11; n :: c9].
