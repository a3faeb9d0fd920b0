(* A user's own copies of textbook recursions, which the translator replaces, beside near misses. *)
(* inputs: 0 1 2 7 12 *)
From Coq Require Import ZArith List.
Import ListNotations.

Fixpoint plus a b := match a with O => b | S p => S (plus p b) end.
Fixpoint times a b := match a with O => O | S p => plus b (times p b) end.
Fixpoint minus a b := match a with O => a | S p => match b with O => a | S q => minus p q end end.
Fixpoint same a b := match a, b with O, O => true | S p, S q => same p q | _, _ => false end.
Fixpoint below a b := match a, b with O, _ => true | S _, O => false | S p, S q => below p q end.
Fixpoint order a b :=
  match a, b with O, O => Eq | O, S _ => Lt | S _, O => Gt | S p, S q => order p q end.
Fixpoint odd n := match n with O => false | S p => negb (odd p) end.
Fixpoint even n := match n with O => true | S O => false | S (S q) => even q end.
Fixpoint twice n := match n with O => O | S p => S (S (twice p)) end.
Fixpoint half n := match n with O => n | S p => half_up p end
with half_up n := match n with O => n | S p => S (half p) end.
Definition modulo d := fix loop n := match n - d with O => n | S rest => loop rest end.
Fixpoint divide d n q {struct n} := match n - d with O => (q, n) | S rest => divide d rest (S q) end.
Fixpoint size {A} (l : list A) := match l with [] => O | _ :: r => S (size r) end.
Fixpoint join {A} (a b : list A) := match a with [] => b | x :: r => x :: join r b end.
Fixpoint onto {A} (a b : list A) := match a with [] => b | x :: r => onto r (x :: b) end.
Fixpoint mirror {A} (l : list A) := match l with [] => [] | x :: r => join (mirror r) [x] end.

Fixpoint plus_first a (b : nat) := match a with O => a | S p => S (plus_first p b) end.
Fixpoint same_flipped a b :=
  match a, b with O, O => false | S p, S q => same_flipped p q | _, _ => true end.
Fixpoint always_even n := match n with O => false | S p => always_even p end.
Fixpoint join_front {A} (a b : list A) := match a with [] => a | x :: r => x :: join_front r b end.

Definition run (z : Z) : list Z :=
  let n := Z.to_nat z in
  let l := seq 3 n in
  let '(q, r) := divide 2 n 5 in
  map Z.of_nat
    ([plus n 3; times n 4; minus n 2; minus 2 n; twice n; half n; half_up n; modulo 4 n; q; r;
      size l; plus_first n 3; match order n 2 with Lt => 0 | Eq => 1 | Gt => 2 end]
     ++ map Nat.b2n [same n 7; below n 2; below 2 n; odd n; even n; same_flipped n 7; always_even n]
     ++ join l [1] ++ onto l [1] ++ mirror l ++ join_front l [1]).
