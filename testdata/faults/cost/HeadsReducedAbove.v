(* One branch conses a long list onto the recursive result, and another reduces that result. The heads must not all be
   computed on the way down, since the result never holds more than one. *)
(* build: coq2beam -m m HeadsReducedAbove.v run *)
(* check: true = Live(fun() -> m:run(1200, 1200) end) < 8 * Live(fun() -> m:run(300, 300) end) *)
Require Import Arith List. Import ListNotations.
Inductive op := Range (from size : nat) | Total.
Fixpoint eval (p : list op) : list (list nat) := match p with
  | [] => []
  | Range a n :: r => seq a n :: eval r
  | Total :: r => [[length (concat (eval r)) mod 7]] end.
Fixpoint program (size n : nat) := match n with 0 => [] | S k => Total :: Range k size :: program size k end.
Definition run size n := eval (program size n).
