(* Binary numbers on either side of the length at which they stop being integers inside a module. *)
(* inputs: 0 1 57 2318 2319 2320 2321 2500 *)
Require Import ZArith NArith List.
Import ListNotations.
Open Scope Z_scope.

Fixpoint ones (p : positive) : Z := match p with xH => 1 | xO q => ones q | xI q => ones q + 1 end.
Fixpoint mirror (p acc : positive) : positive :=
  match p with xH => acc | xO q => mirror q (xO acc) | xI q => mirror q (xI acc) end.

Definition digest (z : Z) : Z :=
  match z with
  | Z0 => 0
  | Zpos p => ones (mirror p 1) + Z.log2 z * 10000 + z mod 9973 * 100000000
  | Zneg p => - ones p - Z.log2 (- z) * 10000 + Z.rem z 9973 * 100000000
  end.

Definition both (f : Z -> Z -> Z) (a b : Z) := [f a b; f b a; f (- a) b; f b (- a)].
Definition flag (b : bool) := if b then 1 else 0.

Definition run (n : Z) : list Z :=
  let a := Z.shiftl 1 n - 1 in
  let b := Z.iter n (fun x => 2 * x + 1) 2 in
  map digest
    (flat_map (fun f => both f a b ++ both f a 77)
       [Z.add; Z.sub; Z.land; Z.lor; Z.lxor; Z.ldiff; Z.min; Z.quot; Z.modulo;
        fun x y => let (q, r) := Z.div_eucl x y in q - 3 * r;
        fun x y => flag (x <? y) + 2 * flag (x =? y) + 4 * flag (Z.even x)]
     ++ [a + 1; - a - 1; - a - 2; a * 77; 77 * b; Z.div2 b; Z.shiftr b 3; Z.shiftr 5 (- n); Z.shiftl b (- n); 2 ^ n;
         (-3) ^ (n / 2); Z.gcd (b - a - a - a) 12; Z.of_N (N.succ (Z.to_N a)); Z.of_N (N.pred (Z.abs_N b));
         Z.of_nat (Z.to_nat (- b)); flag (Z.testbit b n); Z.sqrt (Z.shiftr b (n / 2))]).
