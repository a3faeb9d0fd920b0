(* Two large numbers die in the branches of an `if` before the recursive call. They must not stay in every frame. *)
(* build: coq2beam -m m StaleSlotBigNumber.v run *)
(* check: true = Live(fun() -> m:run(1200, 1200) end) < 100000 *)
Require Import Arith ZArith.
Fixpoint dig (z : Z) (n : nat) : Z := match n with O => z | S k => ((z + dig (z / 7) k) mod 100)%Z end.
Fixpoint walk (b : Z) (m n : nat) : Z := match n with 0 => 0%Z | S k =>
  let z := (b * Z.of_nat n)%Z in let y := (z * 3)%Z in let a := (dig z m + dig y m + dig (Z.of_nat n) m)%Z in
  let s := (if a <? -3 then dig z (S m) + dig y (S m) else a)%Z in
  let r := walk b m k in ((s + s * r) mod 7)%Z end.
Definition run size n := walk (2 ^ (64 * Z.of_nat size) + 7) (1 + n mod 2) n.
