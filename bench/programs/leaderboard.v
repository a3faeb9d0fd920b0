(* Keeps scores in red-black trees indexed by colour and black height, under an ordering class. *)
(* inputs: 0 1 3 *)
(* size: 520 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Class Ord (A : Type) := compare : A -> A -> comparison.
#[export] Instance Ord_Z : Ord Z := Z.compare.
#[export] Instance Ord_pair {A B} `{Ord A} `{Ord B} : Ord (A * B) :=
  fun x y => match compare (fst x) (fst y) with Eq => compare (snd x) (snd y) | c => c end.

Section Trees.
  Context {A : Type} `{Ord A}.

  (* A black-rooted tree, and a tree with a root of either colour, of a given black height. *)
  Inductive black : nat -> Type :=
  | Leaf : black 0
  | Black {n} : tree n -> A -> tree n -> black (S n)
  with tree : nat -> Type :=
  | Plain {n} : black n -> tree n
  | Red {n} : black n -> A -> black n -> tree n.

  (* A tree that may have two reds in a row at its root. *)
  Inductive almost (n : nat) :=
  | Fine (t : tree n)
  | Clash (a : black n) (x : A) (b : black n) (y : A) (c : black n).
  Arguments Fine {n}. Arguments Clash {n}.

  Definition red_left {n} (l : tree n) : A -> black n -> almost n :=
    match l with
    | Plain a => fun y c => Fine (Red a y c)
    | Red a x b => fun y c => Clash a x b y c
    end.

  Definition red_right {n} (r : tree n) : black n -> A -> almost n :=
    match r with
    | Plain b => fun a x => Fine (Red a x b)
    | Red b y c => fun a x => Clash a x b y c
    end.

  Definition balance_left {n} (l : almost n) (z : A) (d : tree n) : tree (S n) :=
    match l with
    | Fine t => Plain (Black t z d)
    | Clash a x b y c => Red (Black (Plain a) x (Plain b)) y (Black (Plain c) z d)
    end.

  Definition balance_right {n} (a : tree n) (x : A) (r : almost n) : tree (S n) :=
    match r with
    | Fine t => Plain (Black a x t)
    | Clash b y c z d => Red (Black a x (Plain b)) y (Black (Plain c) z (Plain d))
    end.

  Fixpoint ins_black {n} (v : A) (t : black n) : tree n :=
    match t with
    | Leaf => Red Leaf v Leaf
    | Black l x r =>
        match compare v x with
        | Lt => balance_left (ins v l) x r
        | Gt => balance_right l x (ins v r)
        | Eq => Plain (Black l x r)
        end
    end
  with ins {n} (v : A) (t : tree n) : almost n :=
    match t with
    | Plain b => Fine (ins_black v b)
    | Red l x r =>
        match compare v x with
        | Lt => red_left (ins_black v l) x r
        | Gt => red_right (ins_black v r) l x
        | Eq => Fine (Red l x r)
        end
    end.

  Definition set := {n : nat & black n}.
  Definition empty : set := existT _ 0%nat Leaf.

  Definition add (v : A) (s : set) : set :=
    match ins_black v (projT2 s) with
    | Plain b => existT _ _ b
    | Red l x r => existT _ _ (Black (Plain l) x (Plain r))
    end.

  Fixpoint fold_black {B n} (f : B -> A -> B) (t : black n) (acc : B) : B :=
    match t with Leaf => acc | Black l x r => fold f r (f (fold f l acc) x) end
  with fold {B n} (f : B -> A -> B) (t : tree n) (acc : B) : B :=
    match t with Plain b => fold_black f b acc | Red l x r => fold_black f r (f (fold_black f l acc) x) end.
End Trees.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint season (games : nat) (seed : Z) (board : @set (Z * Z)) : set :=
  match games with
  | O => board
  | S g => season g (next seed) (add (seed mod 200, seed / 200 mod 50) board)
  end.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     let (height, t) := season 600 (next (h + 1)) empty in
     fold_black (fun h '(score, player) => mix (mix h score) player) t (mix h (Z.of_nat height))) n].
