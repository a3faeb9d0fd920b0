(* A local function sends the usual form, though inference finds it polymorphic. One that is used at two types hides them. *)
(* build: coq2beam -m m SentByLocalFunction.v twice each both *)
(* check: [F, G] = m:twice(2), {1, 2} = {F(), G()}, [H] = m:each(3), 3 = H(), {[_], [4]} = m:both(4) *)
From Coq Require Import List.
From Erlang Require Import Process.
Import ListNotations.
Definition twice (k : nat) := let pack := fun job : Process nat => [to_term job] in pack (ret 1) ++ pack (ret k).
Definition each (k : nat) :=
  (fix pack (jobs : list (Process nat)) := match jobs with [] => [] | job :: rest => to_term job :: pack rest end) [ret k].
Definition both (k : nat) := let pack := fun A (x : A) => [to_term x] in (pack _ (ret k), pack _ k).
