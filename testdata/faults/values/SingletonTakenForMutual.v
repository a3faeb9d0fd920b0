(* A record of one field and a proof is the bare field, though the `with` of a fixpoint in it looks like that of a mutual type. *)
(* build: coq2beam -m m SingletonTakenForMutual.v count *)
(* check: 2 = m:count([1, 2]) *)
From Coq Require Import List.
Import ListNotations.
Record pairs := {
  items : list nat;
  balanced : (fix even (l : list nat) : Prop := match l with [] => True | [_] => False | _ :: _ :: r => even r end
              with odd (l : list nat) : Prop := match l with [] => False | _ :: r => even r end for even) items
}.
Definition count (p : pairs) := length (items p).
Example coq_says : count {| items := [1; 2]; balanced := I |} = 2 := eq_refl.
