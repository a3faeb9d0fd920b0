(* Code that looks at the words of a BigN gets the padding that Coq has, beside code that does not. *)
(* inputs: 0 5 9223372036854775807 85070591730234615865843651857942052864 *)
From Coq Require Import ZArith List DoubleType.
From Bignums Require Import BigN BigZ.
Import ListNotations.
Local Open Scope Z_scope.

Definition shape (n : bigN) : Z :=
  match n with
  | BigN.N0 w => Uint63.to_Z w
  | BigN.N1 W0 => -1
  | BigN.N1 (WW high _) => -2 - Uint63.to_Z high
  | _ => 100 * Z.of_nat (BigN.level n)
  end.

Definition work (a : bigN) := [a; a + a; a * a; BigN.shiftl a 70; BigN.succ a - a; BigN.double_size a]%bigN.

Definition run (n : Z) : list Z :=
  let number (_ : unit) := BigN.of_N (Z.to_N n) in
  let word := Uint63.of_Z n in
  map shape (work (number tt) ++ work (BigN.N1 (WW (Uint63.of_Z 0) word)))
  ++ map (fun a => Zpos (BigN.digits a) + BigN.to_Z (BigN.head0 a)) (work (number tt))
  ++ [shape (BigZ.to_N (BigZ.of_Z n * BigZ.of_Z (- n))); BigN.to_Z (BigN.N1 (WW word word) + number tt);
      BigN.to_Z (number tt * number tt)].
