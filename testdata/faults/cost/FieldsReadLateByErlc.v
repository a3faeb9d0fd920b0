(* Small fields of a large record are used in some branches after the recursive call. The record must not wait in every frame,
   whether its long list is read first, is read in another branch, or comes from another function of the recursion. *)
(* build: coq2beam -m m FieldsReadLateByErlc.v first beside mutual closure load; coq2beam -O0 -m o FieldsReadLateByErlc.v first beside mutual closure *)
(* check: code:ensure_loaded(o), [true = Live(fun() -> Answer = M:F(4000, 400) end) < 200000 || M <- [m, o], {F, Answer} <- [{first, 409}, {beside, 409}, {mutual, 201}, {closure, 402}]] *)
Require Import Arith List. Import ListNotations.
Record doc := { body : list nat; id : nat; rank : nat }.
Fixpoint load (size n : nat) (acc : list nat) : doc :=
  match size with 0 => {| body := acc; id := n; rank := n + n |} | S k => load k n (k :: acc) end.
Fixpoint first size n := match n with 0 => 0 | S k =>
  let (l, x, y) := load size n [] in
  if length l =? 1 then 0 else
  match first size k with 0 => 1 | S r => if r =? 7 then y else if r =? 9 then x else 2 + r end end.
Fixpoint beside size n := match n with 0 => 0 | S k =>
  let (l, _, y) := load size n [] in
  if size =? 1 then length l else match beside size k with 0 => 1 | S r => if r =? 7 then y else 2 + r end end.
Fixpoint mutual size n := match n with 0 => 0 | S k => other size k (load size n []) end
with other size n (d : doc) := match n with 0 => 1 | S k =>
  let (_, x, y) := d in match mutual size k with 0 => x | 1 => y | S r => 2 + r end end.
Definition visit (d : doc) (rest : unit -> nat) := let (_, x, y) := d in match rest tt with 0 => x | 1 => y | S r => 2 + r end.
Fixpoint visiting size n (steps : list (doc -> (unit -> nat) -> nat)) := match n with 0 => 0 | S k =>
  nth (n mod 2) steps (fun d _ => length (body d)) (load size n []) (fun _ => visiting size k steps) end.
Definition closure size n := visiting size n (repeat visit (2 + n mod 2)).
