(* erlc must not work out a number of millions of bits, which would also fill the .beam file. *)
(* build: timeout 15 coq2beam -m m ConstantShift.v f; test $(wc -c < m.beam) -lt 20000 *)
(* check: 4 = m:f(4) *)
Require Import ZArith. Open Scope Z_scope.
Definition f (z : Z) :=
  if z <? 0 then let a := Z.shiftl 3 1500000 - 1 in (a * a + Z.shiftl 5 3000000) mod z else z.
