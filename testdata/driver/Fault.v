(* Translated at -O0, this crashes the type optimiser of erlc on OTP 25 to 29. *)
From Coq Require Import List.
From Erlang Require Import ExtrErlang.

Inductive t := A (x : nat) (l m : list nat) | B (x : nat) | C (x y : nat).
Definition same (v : t) := match v with A _ _ _ => v | B _ => v | C _ _ => B 4 end.
Definition run (n : nat) :=
  match same (A n (n :: nil) nil) with A _ l _ => list_sum l | B _ => 1 | C _ _ => 2 end
  + match same (B 3) with A _ _ _ => 1 | B _ => 2 | C _ _ => 3 end.
Example run_5 : run 5 = 7 := eq_refl.

Unset Extraction Optimize.
Extraction Language JSON.
Extraction "dump" run.
