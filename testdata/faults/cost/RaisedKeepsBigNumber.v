(* A closure needs only the low byte and the sign of a large number, and must not hold all of it. *)
(* build: coq2beam -m m RaisedKeepsBigNumber.v run *)
(* check: true = Live(fun() -> m:run(2400, 2400) end) < 100000 *)
Require Import List ZArith. Open Scope Z_scope.
Definition pick (seed : Z) : Z -> Z :=
  let k := Z.land seed 255 in let negative := seed <? 0 in
  fun x => if negative then x / 3 - k else (k + x) * (x + 3) mod 1001.
Definition run size n :=
  let b := 2 ^ (64 * Z.of_nat size) in
  let hs := rev (map (fun i => pick (b * Z.of_nat i)) (seq 0 n)) in
  fold_left (fun a h => h a) hs 5 + fold_left (fun a h => h a) (pick (b + 1) :: hs) 7.
