(* A wildcard on comparison refuses a constructor of another type that has Eq, Lt and Gt. *)
(* build: coq2beam -m m IdiomWidensType.v both run *)
(* check: 2 = m:run(['Lt']), {'EXIT', _} = (catch m:run(['Incomparable'])) *)
From Coq Require Import List.
Module O.
  Inductive ord := Eq | Lt | Gt | Incomparable.
  Fixpoint cmp (a b : nat) :=
    match a with
    | 0 => match b with 0 => Eq | S _ => Lt end
    | S p => match b with 0 => Gt | S q => cmp p q end
    end.
End O.
Definition both a b := (O.cmp a b, Nat.compare a b).
Definition run (c : list comparison) := match c with Eq :: _ => 1 | _ => 2 end.
