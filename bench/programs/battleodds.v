(* Exact odds of dice battles in a probability monad of weighted lists, with weights in Q. *)
(* inputs: 0 1 3 *)
(* size: 620 *)
(* group: untuned *)
Require Import ZArith QArith List.
Import ListNotations.
Open Scope Z_scope.

Definition dist (A : Type) := list (A * Q).
Definition ret {A} (x : A) : dist A := [(x, 1%Q)].
Definition bind {A B} (d : dist A) (f : A -> dist B) : dist B :=
  flat_map (fun '(x, p) => map (fun '(y, q) => (y, (p * q)%Q)) (f x)) d.
Notation "x <- d ;; k" := (bind d (fun x => k)) (at level 61, d at next level, right associativity).

Class Eqb (A : Type) := eqb : A -> A -> bool.
#[export] Instance eqb_Z : Eqb Z := Z.eqb.
#[export] Instance eqb_pair {A B} `{Eqb A} `{Eqb B} : Eqb (A * B) :=
  fun a b => eqb (fst a) (fst b) && eqb (snd a) (snd b).

Fixpoint add_weight {A} `{Eqb A} (x : A) (p : Q) (d : dist A) : dist A :=
  match d with
  | [] => [(x, Qred p)]
  | (y, q) :: d' => if eqb x y then (y, Qred (p + q)) :: d' else (y, q) :: add_weight x p d'
  end.

Definition collect {A} `{Eqb A} (d : dist A) : dist A :=
  fold_left (fun acc '(x, p) => add_weight x p acc) d [].

Definition die (sides : Z) : dist Z :=
  map (fun i => (Z.of_nat i, 1 # Z.to_pos sides)) (seq 1 (Z.to_nat sides)).

Fixpoint insert (x : Z) (l : list Z) : list Z :=
  match l with
  | y :: l' => if x <? y then y :: insert x l' else x :: l
  | [] => [x]
  end.

(* The dice of one side, highest first. *)
Fixpoint roll (sides : Z) (count : nat) : dist (list Z) :=
  match count with
  | O => ret []
  | S c => x <- die sides ;; rest <- roll sides c ;; ret (insert x rest)
  end.

Fixpoint casualties (att def : list Z) (armies : Z * Z) : Z * Z :=
  match att, def with
  | x :: att', y :: def' =>
      let (a, d) := armies in casualties att' def' (if y <? x then (a, d - 1) else (a - 1, d))
  | _, _ => armies
  end.

Definition skirmish (sides : Z) (armies : Z * Z) : dist (Z * Z) :=
  let (a, d) := armies in
  if (a =? 0) || (d =? 0) then ret armies
  else collect (att <- roll sides (Z.to_nat (Z.min a 2)) ;;
                def <- roll sides (Z.to_nat (Z.min d 2)) ;;
                ret (casualties att def armies)).

Fixpoint battle (sides : Z) (rounds : nat) (d : dist (Z * Z)) : dist (Z * Z) :=
  match rounds with
  | O => d
  | S r => battle sides r (collect (bind d (skirmish sides)))
  end.

Definition chance {A} (event : A -> bool) (d : dist A) : Q :=
  fold_left (fun s '(x, p) => if event x then Qred (s + p) else s) d 0%Q.

Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition run (n : Z) : list Z :=
  let step '(i, h) :=
    let outcome := battle (3 + i mod 2) 4 (ret (2 + i mod 5, 2 + i mod 3)) in
    let p := chance (fun s => snd s =? 0) outcome in
    (i + 1, mix (mix h (Qnum p)) (Zpos (Qden p))) in
  [snd (Z.iter n step (0, 0))].
