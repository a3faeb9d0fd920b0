(* A part of a map's key is checked, though the order is written without key_by and does not look at it. *)
(* build: coq2beam -m m KeyWithOwnOrder.v known *)
(* check: true = m:known({'Slot', 1, ok}), {'EXIT', _} = (catch m:known({'Slot', 1, nil})) *)
From Coq Require Import Arith.
From Erlang Require Import Map.
Inductive slot := Slot (n : nat) (u : unit).
Definition order (a b : slot) := let (x, _) := a in let (y, _) := b in key_compare x y.
#[export] Instance slot_key : Key slot.
Proof.
  refine {| key_compare := order |}.
  - abstract (intros [a []] [b []]; unfold order; rewrite key_eq; intuition congruence).
  - abstract (intros [a ?] [b ?]; apply key_antisym).
  - abstract (intros [a ?] [b ?] [c ?]; apply key_trans).
Defined.
Definition known (k : slot) := Map.mem k (Map.add (Slot 1 tt) 0 Map.empty).
