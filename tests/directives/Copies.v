(** Copies of the library's functions that no directive reaches. On numbers of twenty digits, each
    ends only if it is recognised. *)

From Coq Require Import Arith Orders OrdersEx.

Module Included. Include Nat. End Included.
Module Alias := Nat.
Module Keep (Key : UsualOrderedType). Definition compare := Key.compare. End Keep.
Module Kept := Keep Nat_as_OT.

Fixpoint swapped b a := match a with O => b | S p => S (swapped b p) end.
Definition local b := fix go a := match a with O => O | S p => let rest := go p in swapped rest b end.

Inductive verdict := No | Yes.
Fixpoint above a b := match a with O => No | S p => match b with O => Yes | S q => above p q end end.

Definition copies (a b : nat) :=
  (Included.compare a b, Alias.div a b, Kept.compare b a, Nat_as_DT.gcd a b, swapped a b, local a b, above a b).
