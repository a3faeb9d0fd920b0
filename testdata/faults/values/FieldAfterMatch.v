(* A record keeps the names of the fields that follow one whose type Coq prints on several lines. *)
(* build: coq2beam --style=elixir -m m FieldAfterMatch.v order reading *)
(* check: #{items := [1, 2], total := 7} = m:order(7), #{sort := count, payload := 5, stamp := 7} = m:reading(7) *)
From Coq Require Import List.
Import ListNotations.
Record basket := { items : list nat; enough : match items with [] => False | [_] => False | _ => True end; total : nat }.
Definition order n := {| items := [1; 2]; enough := I; total := n |}.
Inductive kind := Count | Flag | Blank.
Record sample := { sort : kind; payload : match sort with Count => nat | Flag => bool | Blank => unit end; stamp : nat }.
Definition reading n := {| sort := Count; payload := 5; stamp := n |}.
Example coq_says : (total (order 7), stamp (reading 7)) = (7, 7) := eq_refl.
