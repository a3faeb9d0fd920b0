(* What is left of an unknown call with nine arguments takes the rest at once. *)
(* build: coq2beam -m m WidePartialCurried.v wide *)
(* check: [F] = m:wide([1]), 49 = F(1, 2) *)
From Coq Require Import List.
Definition w11 (k a b c d e f g h i j l : nat) := k + a + b + c + d + e + f + g + h + i + j + l.
Definition wide (ks : list nat) := map (fun f => f 1 2 3 4 5 6 7 8 9) (rev (map w11 ks)).
