(* Powers of matrices held as length-indexed vectors, over three instances of a semiring class. *)
(* inputs: 0 1 5 *)
(* size: 800 *)
(* group: later *)
Require Import ZArith List Vector.
Open Scope Z_scope.

Class Semiring (A : Type) := { zero : A; one : A; add : A -> A -> A; mul : A -> A -> A }.

Definition matrix (A : Type) (rows cols : nat) := Vector.t (Vector.t A cols) rows.

Fixpoint tabulate {A} (n : nat) (i : Z) (f : Z -> A) : Vector.t A n :=
  match n with
  | O => Vector.nil A
  | S n => Vector.cons A (f i) n (tabulate n (i + 1) f)
  end.

Definition build {A} (rows cols : nat) (f : Z -> Z -> A) : matrix A rows cols :=
  tabulate rows 0 (fun i => tabulate cols 0 (f i)).

Fixpoint transpose {A rows cols} (m : matrix A rows cols) : matrix A cols rows :=
  match m with
  | Vector.nil _ => Vector.const (Vector.nil A) cols
  | Vector.cons _ row _ rest =>
      Vector.map2 (fun x column => Vector.cons A x _ column) row (transpose rest)
  end.

Section Algebra.
  Context {A : Type} `{Semiring A}.

  Definition dot {n} (u v : Vector.t A n) : A := Vector.fold_left add zero (Vector.map2 mul u v).

  Definition product {l m n} (a : matrix A l m) (b : matrix A m n) : matrix A l n :=
    let columns := transpose b in
    Vector.map (fun row => Vector.map (dot row) columns) a.

  Definition identity (n : nat) : matrix A n n := build n n (fun i j => if i =? j then one else zero).

  Fixpoint power {n} (a : matrix A n n) (p : positive) : matrix A n n :=
    match p with
    | xH => a
    | xO p => let half := power a p in product half half
    | xI p => let half := power a p in product a (product half half)
    end.

  Definition closure {n} (a : matrix A n n) : matrix A n n :=
    power (Vector.map2 (Vector.map2 add) (identity n) a) 8.
End Algebra.

#[export] Instance counting : Semiring Z :=
  { zero := 0; one := 1; add a b := (a + b) mod 10007; mul a b := a * b mod 10007 }.
#[export] Instance reaching : Semiring bool := { zero := false; one := true; add := orb; mul := andb }.
#[export] Instance tropical : Semiring (option Z) :=
  { zero := None;
    one := Some 0;
    add a b := match a, b with
               | Some x, Some y => Some (Z.min x y) | None, _ => b | _, None => a
               end;
    mul a b := match a, b with Some x, Some y => Some (x + y) | _, _ => None end }.

Definition total {A rows cols} (f : A -> Z) (m : matrix A rows cols) : Z :=
  Vector.fold_left (fun sum row => Vector.fold_left (fun sum x => sum + f x) sum row) 0 m.

Definition weight (s i j : Z) : Z := (s + 17 * i + j) * (s + i + 29 * j) mod 101.

Fixpoint rounds (n : nat) (s walks reachable distance : Z) : list Z :=
  match n with
  | O => (walks :: reachable :: distance :: List.nil)%list
  | S n =>
      let w := build 8 8 (weight s) in
      let edges := Vector.map (Vector.map (fun x => x <? 20)) w in
      let roads := Vector.map (Vector.map (fun x => if x <? 40 then Some x else None)) w in
      rounds n (s * 75 mod 65537)
        (walks + total (fun x => x) (power w 21))
        (reachable + total Z.b2z (closure edges))
        (distance + total (fun d => match d with Some x => x | None => 0 end) (closure roads))
  end.

Definition run (n : Z) : list Z := rounds (Z.to_nat n) (n + 1) 0 0 0.
