(* A few digits are taken from a large number before the recursive call. Fusing must not keep the number in every frame. *)
(* build: coq2beam -m m FusedKeepsBigNumber.v run *)
(* check: true = Live(fun() -> m:run(2400, 2400) end) < 100000 *)
Require Import Arith List ZArith. Import ListNotations. Open Scope Z_scope.
Fixpoint digits (count : nat) (z : Z) : list Z := match count with O => [] | S k => z mod 10 :: digits k (z / 10) end.
Fixpoint walk (big : Z) (n : nat) : Z := match n with O => 0 | S k =>
  let z := big * Z.of_nat n in
  if z =? 1 then 0 else
  let ds := digits (n mod 3) z in let r := walk big k in fold_left Z.add ds r end.
Definition run size n := walk (2 ^ (64 * Z.of_nat size) + 7) n.
