(* Finds three by three squares with equal sums, in a state transformer over the list monad. *)
(* inputs: 0 1 2 *)
(* size: 160 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Class Monad (m : Type -> Type) := {
  ret : forall {A}, A -> m A;
  bind : forall {A B}, m A -> (A -> m B) -> m B
}.
Class Alternative (m : Type -> Type) := {
  empty : forall {A}, m A;
  plus : forall {A}, m A -> m A -> m A
}.
Notation "x <- a ;; b" := (bind a (fun x => b)) (at level 61, a at next level, right associativity).
Notation "a ;; b" := (bind a (fun _ => b)) (at level 61, right associativity).

#[export] Instance Monad_list : Monad list := { ret _ x := [x]; bind _ _ l f := flat_map f l }.
#[export] Instance Alternative_list : Alternative list := { empty := @nil; plus := @app }.

Definition StateT (S : Type) (m : Type -> Type) (A : Type) := S -> m (A * S)%type.

#[export] Instance Monad_StateT {S m} `{Monad m} : Monad (StateT S m) := {
  ret _ x := fun s => ret (x, s);
  bind _ _ a f := fun s => r <- a s ;; f (fst r) (snd r)
}.
#[export] Instance Alternative_StateT {S m} `{Alternative m} : Alternative (StateT S m) := {
  empty _ := fun _ => empty;
  plus _ a b := fun s => plus (a s) (b s)
}.

Definition guard {m} `{Monad m} `{Alternative m} (b : bool) : m unit := if b then ret tt else empty.

Fixpoint selections {A} (l : list A) : list (A * list A) :=
  match l with
  | [] => []
  | x :: rest => (x, rest) :: map (fun '(y, others) => (y, x :: others)) (selections rest)
  end.

Definition Search := StateT (list Z) list.
Definition draw : Search Z := selections.

Definition completing (total x y : Z) : Search Z :=
  z <- draw ;; guard (x + y + z =? total) ;; ret z.

Definition square (total : Z) : Search (list Z) :=
  a <- draw ;; b <- draw ;; c <- completing total a b ;;
  d <- draw ;; g <- completing total a d ;;
  e <- draw ;; f <- completing total d e ;;
  h <- completing total b e ;;
  i <- completing total c f ;;
  guard (g + h + i =? total) ;;
  ret [a; b; c; d; e; f; g; h; i].

Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition run (n : Z) : list Z :=
  let '(_, count, h) :=
    Z.iter n (fun '(k, count, h) =>
      let tiles := map (fun i => Z.of_nat i + k) (seq 1 10) in
      let found := map fst (square (3 * k + 15 + k mod 4) tiles) in
      (k + 1, count + Z.of_nat (length found), fold_left (fun h s => fold_left mix s h) found h))
      (0, 0, 0) in
  [count; h].
