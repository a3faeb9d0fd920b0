(* Copies of types that have directives, which meet the originals only behind casts or not at all. *)
Require Import Extraction.
Class Monad (m : Type -> Type) :=
  { ret : forall {A}, A -> m A; bind : forall {A B}, m A -> (A -> m B) -> m B }.
#[global] Instance option_monad : Monad option :=
  { ret A x := Some x; bind A B x f := match x with Some a => f a | None => None end }.

Module D := Datatypes.
Definition alone (b : D.bool) : D.list D.bool := D.cons b D.nil.

Module Type BOX. Inductive box := Box (n : nat). End BOX.
Module Base. Inductive box := Box (n : nat). Inductive sign := Plus | Minus. End Base.
Module Pass (X : BOX). Include X. End Pass.
Module Passed := Pass Base.
Extract Inductive Base.box => "box" ["box"].
Definition pack n : option Passed.box := ret (Passed.Box n).
Definition unpack n : option nat := bind (pack n) (fun b => ret match b with Base.Box m => S m end).

(* A directive on a copy holds for the original too. *)
Module Other := Base.
Extract Inductive Other.sign => "polarity" ["up" "down"].
Definition signs := (Base.Minus, Other.Minus).
