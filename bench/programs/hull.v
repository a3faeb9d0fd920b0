(* Peels the convex layers of random points with Quickhull, by well-founded recursion. *)
(* inputs: 0 1 3 *)
(* size: 250 *)
(* group: later *)
Require Import ZArith Bool List Lia Recdef Program.Wf Wf_nat.
Import ListNotations.
Open Scope Z_scope.

Record point := { px : Z; py : Z }.

Definition cross (a b p : point) : Z :=
  (px b - px a) * (py p - py a) - (py b - py a) * (px p - px a).
Definition left_of (a b : point) : list point -> list point := filter (fun p => 0 <? cross a b p).

(* The point with the highest score, and the others. *)
Fixpoint extreme (score : point -> Z) (best : point) (l : list point) : point * list point :=
  match l with
  | [] => (best, [])
  | p :: l => if score best <? score p
              then let (q, others) := extreme score p l in (q, best :: others)
              else let (q, others) := extreme score best l in (q, p :: others)
  end.

Lemma extreme_length score l : forall best, length (snd (extreme score best l)) = length l.
Proof.
  induction l as [|p l IH]; intro best; simpl; [reflexivity|].
  destruct (score best <? score p); [specialize (IH p) | specialize (IH best)];
    destruct (extreme _ _ l); simpl in *; congruence.
Qed.

Lemma filter_shorter {A} (f : A -> bool) l : (length (filter f l) <= length l)%nat.
Proof. induction l as [|x l IH]; simpl; [|destruct (f x); simpl]; lia. Qed.

(* The corners between a and b, from the points to the left of that line. *)
Program Fixpoint corners (a b : point) (l : list point) {measure (length l)} : list point :=
  match l with
  | [] => []
  | p :: rest =>
      let found := extreme (cross a b) p rest in
      let far := fst found in
      corners a far (left_of a far (snd found)) ++ far :: corners far b (left_of far b (snd found))
  end.
Next Obligation. apply le_n_S. etransitivity; [apply filter_shorter|]. now rewrite extreme_length. Qed.
Next Obligation. apply le_n_S. etransitivity; [apply filter_shorter|]. now rewrite extreme_length. Qed.

Definition rank (p : point) : Z := px p * 1024 + py p.
Definition same (p q : point) : bool := (px p =? px q) && (py p =? py q).

Definition hull (p : point) (l : list point) : list point :=
  let west := fst (extreme (fun q => - rank q) p l) in
  let east := fst (extreme rank p l) in
  west :: corners west east (left_of west east (p :: l))
    ++ east :: corners east west (left_of east west (p :: l)).

Definition without (outer : list point) := filter (fun p => negb (existsb (same p) outer)).

Function layers (l : list point) {measure length l} : list (list point) :=
  match l with
  | [] => []
  | p :: rest =>
      let outer := hull p rest in
      let inner := without outer l in
      if lt_dec (length inner) (length l) then outer :: layers inner else [outer]
  end.
Proof. intros; assumption. Defined.

Definition area (polygon : list point) : Z :=
  match polygon with
  | [] => 0
  | o :: rest => fold_left (fun sum '(p, q) => sum + cross o q p) (combine rest (tl rest)) 0
  end.

Fixpoint scatter (n : nat) (s : Z) : list point :=
  match n with
  | O => []
  | S n => Build_point (s mod 1000) (s / 1000 mod 1000) :: scatter n (s * 48271 mod 2147483647)
  end.

Fixpoint peel (n : nat) (depth total : Z) : list Z :=
  match n with
  | O => [depth; total]
  | S n => let found := layers (scatter 200 (total + 12345)) in
           peel n (depth + Z.of_nat (length found)) (fold_left Z.add (map area found) total)
  end.

Definition run (n : Z) : list Z := peel (Z.to_nat n) 0 0.
