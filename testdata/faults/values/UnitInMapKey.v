(* A part of a map's key that has only one value is checked too, though no comparison looks at it. *)
(* build: coq2beam -m m UnitInMapKey.v distinct known own *)
(* check: 1 = m:distinct([ok, ok]), true = m:known({1, ok}), {'EXIT', _} = (catch m:distinct([ok, a, b])), {'EXIT', _} = (catch m:known({1, nil})), true = m:own({'Slot', 1, 'Only'}), {'EXIT', _} = (catch m:own({'Slot', 1, nil})) *)
From Coq Require Import List.
From Erlang Require Import Map.
Definition distinct (l : list unit) := Map.size (fold_left (fun m k => Map.add k 1 m) l Map.empty).
Definition known (k : nat * unit) := Map.mem k (Map.add (1, tt) 0 Map.empty).
Example coq_says : (distinct (tt :: tt :: tt :: nil), known (1, tt)) = (1, true) := eq_refl.
Inductive only : Set := Only.
Inductive slot := Slot (n : nat) (o : only).
#[export] Instance slot_key : Key slot.
Proof. apply (key_by (fun '(Slot n _) => n)). abstract (intros [a []] [b []]; congruence). Defined.
Definition own (k : slot) := Map.mem k (Map.add (Slot 1 Only) 0 Map.empty).
