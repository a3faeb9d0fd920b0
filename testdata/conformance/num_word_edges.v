(* Products and quotients of numbers at the edges of the words in which plain ones are converted. *)
(* inputs: -1 0 77 *)
From Coq Require Import ZArith List.
Import ListNotations.
Local Open Scope Z_scope.

Definition edges (z : Z) := z :: flat_map (fun n => [Z.shiftl 1 n + z; z - Z.shiftl 1 n]) [57; 58; 59; 116].
Definition long (z : Z) := map (fun n => Z.shiftl 1 n + z) [2319; 2320].

Definition results (a b : Z) :=
  let n := Z.abs_N a in let m := Z.abs_N b in let p := Z.to_pos a in let q := Z.to_pos b in
  [a * b; a / b; a mod b; Z.quot a b; Z.rem a b; Z.gcd a b; Z.sqrt a; Z.square b; (a * 31 - b) mod 1000003;
   Z.max (Z.abs a) (- b) * Z.lxor a b; Z.of_N ((n - m + 1) * m / N.pred n); Z.of_N (n mod m); Zpos (p * (q - p + q~1))].

Definition run (z : Z) : list Z :=
  map (fun '(a, b) => fold_left (fun h r => h + h + h + r) (results a b) 0) (list_prod (edges z) (edges (z + 1)))
  ++ flat_map (fun a => [(a * 13) mod 1000003; 1000003 mod a; Z.log2 (a / 7)]) (long z).
