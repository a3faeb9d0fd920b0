(* Taking the last digit after the recursive call would keep a big number in every frame. *)
(* build: coq2beam -m m SunkDigits.v run *)
(* check: 9 = m:run(3), true = Heap(fun() -> m:run(16000) end) < 8 * Heap(fun() -> m:run(4000) end) *)
Require Import ZArith. Open Scope Z_scope.
Fixpoint digits (fuel : nat) (z : Z) : Z := match fuel with O => 0 | S fuel =>
  let d := z mod 10 in let r := digits fuel (z / 10) in if r <? 0 then d else r + d end.
Definition run (n : nat) := digits n (3 ^ Z.of_nat n).
