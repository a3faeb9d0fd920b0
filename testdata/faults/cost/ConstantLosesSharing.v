(* The lists inside one constant function share their tail, which is stored once. *)
(* build: coq2beam -m m ConstantLosesSharing.v run *)
(* check: _ = m:run(1), true = maps:get(memory, persistent_term:info()) < 3000000 *)
Require Import List. Import ListNotations.
Definition version : nat -> list nat :=
  let a := seq 0 (100 * 1000) in let b := 1 :: a in let c := 2 :: b in let d := 3 :: c in let e := 4 :: d in
  fun x => nth x [a; b; c; d; e] [].
Definition run x := map (fun i => length (version i)) [0; 1; 2; x].
