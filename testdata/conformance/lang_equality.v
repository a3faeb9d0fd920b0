(* Tests of structural equality in several styles, beside near misses, on all pairs of some trees. *)
(* inputs: 0 1 5 *)
From Coq Require Import ZArith List Bool.
Import ListNotations.

Inductive colour := Red | Green | Blue.
Inductive tree := Leaf | Tip (c : colour) | Node (l : tree) (x : Z) (r : tree) | Many (ts : list tree).

Definition colour_dec (a b : colour) : {a = b} + {a <> b}. decide equality. Defined.
Fixpoint tree_dec (a b : tree) : {a = b} + {a <> b}.
Proof. decide equality; [apply colour_dec | apply Z.eq_dec | apply (list_eq_dec tree_dec)]. Defined.

Section Styles.
  Variable colours : colour -> colour -> bool.
  Variable numbers : Z -> Z -> bool.
  Variable lengths_may_differ : bool.
  Fixpoint same a b :=
    match a, b with
    | Leaf, Leaf => true
    | Tip c, Tip d => colours c d
    | Node l x r, Node m y s => numbers x y && same l m && same r s
    | Many ts, Many us =>
        (fix all ts us := match ts, us with
                          | [], [] => true
                          | t :: ts, u :: us => same t u && all ts us
                          | _, _ => lengths_may_differ
                          end) ts us
    | _, _ => false
    end.
End Styles.

Definition same_colour a b := if colour_dec a b then true else false.
Definition colour_blind a b := match a, b with Blue, Blue => true | Blue, _ | _, Blue => false | _, _ => true end.

Fixpoint same_left a b :=
  match a, b with Leaf, Leaf => true | Node l x _, Node m y _ => Z.eqb x y && same_left l m | _, _ => false end.
Fixpoint mirrored (a b : tree) :=
  match a, b with
  | Leaf, Leaf => true
  | Tip c, Tip d => same_colour c d
  | Node l x r, Node m y s => Z.eqb x y && mirrored l s && mirrored r m
  | _, _ => false
  end.
Fixpoint no_tips a b :=
  match a, b with
  | Leaf, Leaf => true
  | Node l x r, Node m y s => Z.eqb x y && no_tips l m && no_tips r s
  | _, _ => false
  end.
Fixpoint unequal (a b : list Z) :=
  match a, b with [], [] => false | x :: a, y :: b => negb (Z.eqb x y) || unequal a b | _, _ => true end.
Fixpoint either (a b : list Z) :=
  match a, b with [], [] => true | x :: a, y :: b => Z.eqb x y || either a b | _, _ => false end.

Definition trees (z : Z) :=
  [Leaf; Tip Red; Tip Green; Tip Blue; Node Leaf z Leaf; Node Leaf 1 Leaf; Node (Tip Red) z Leaf; Node Leaf z (Tip Red);
   Many []; Many [Leaf]; Many [Leaf; Node Leaf z Leaf]; Many [Leaf; Node Leaf 1 Leaf]]%Z.
Definition lists (z : Z) := [[]; [z]; [1]; [z; 2]; [1; 3]]%Z.

Definition digest {A} (test : A -> A -> bool) (xs : list A) : Z :=
  fold_left (fun h '(a, b) => 2 * h + Z.b2z (test a b))%Z (list_prod xs xs) 0%Z.

Definition run (z : Z) : list Z :=
  let ts := trees z in
  [digest (fun a b => if tree_dec a b then true else false) ts; digest (same same_colour Z.eqb false) ts;
   digest (same colour_blind Z.eqb false) ts; digest (same same_colour Z.leb false) ts;
   digest (same same_colour Z.eqb true) ts; digest no_tips ts; digest same_left ts; digest mirrored ts;
   digest unequal (lists z); digest either (lists z)].
