(* A part of a map's key is checked, though its type is computed and the order does not look at it. *)
(* build: coq2beam -m m KeyWithDependentField.v known *)
(* check: true = m:known({'Slot', false, ok}), {'EXIT', _} = (catch m:known({'Slot', false, nil})) *)
From Erlang Require Import Map.
Inductive slot := Slot (numbered : bool) (number : if numbered then nat else unit).
Definition number (s : slot) : option nat := match s with Slot true n => Some n | Slot false _ => None end.
#[export] Instance slot_key : Key slot.
Proof. apply (key_by number). abstract (intros [[] a] [[] b]; try destruct a, b; simpl; congruence). Defined.
Definition known (k : slot) := Map.mem k (Map.add (Slot false tt) 0 Map.empty).
