(* Roots for --check that are translated faithfully, with arguments and results of many types. *)
Require Import List ZArith String Uint63 Floats Extraction.

Inductive tree (A : Type) := leaf | node (l : tree A) (x : A) (r : tree A).
Fixpoint flatten {A} (t : tree A) : list A :=
  match t with leaf _ => nil | node _ l x r => flatten l ++ x :: flatten r end.

Inductive rose := Rose (label : Z) (children : list rose).
Fixpoint mirror (t : rose) := let (x, ts) := t in Rose (- x) (rev (map mirror ts)).

Record account := { owner : string; balance : Z; frozen : bool }.
Record cents := { amount : N }.
Definition deposit (c : cents) (a : account) : option account :=
  if frozen a then None else Some {| owner := owner a; balance := balance a + Z.of_N (amount c); frozen := false |}.

Definition keep_and_sum {A} (keep : A -> bool) (add : nat -> A -> nat) (l : list A) :=
  fold_left add (filter keep l) 0.

Definition divide (a b : Z) := (a / b, a mod b)%Z.
Definition decide (a b : nat) := (Nat.eq_dec a b, a <? b, tt).
Definition successor (n : nat) : {m | m > n} := exist _ (S n) (le_n _).
Definition unary (z : Z) := Z.to_nat z.
Definition machine (i : int) (x : float) := ((i * i)%uint63, (x * x - 1)%float).
Definition negate (b : bool) := negb b.
Definition answer := 42.

Inductive result := Good (n : positive) | Bad.
Extract Inductive result => "result" ["ok" "error"].
Definition halve r := match r with Good (xO p) => Good p | _ => Bad end.
