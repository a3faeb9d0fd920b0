(* An equality that compares the keys first stops there. On structs, =:= would compare the bodies first, in full. *)
(* build: coq2beam --style=elixir -m m StructEqualityOrder.v run; timeout -s KILL 15 erl -noshell -eval '{false, true} = m:run(50), halt().' *)
(* check: true = Work(fun() -> {false, true} = m:run(50) end) < 100000 *)
Require Import Arith List Bool. Import ListNotations.
Inductive tree := Leaf | Node (l r : tree).
Record item := { key : nat; body : tree }.
Fixpoint same_tree a b := match a, b with
  | Leaf, Leaf => true | Node l r, Node m s => same_tree l m && same_tree r s | _, _ => false end.
Fixpoint same (a b : list item) := match a, b with
  | [], [] => true
  | x :: r, y :: s => (key x =? key y) && same_tree (body x) (body y) && same r s
  | _, _ => false end.
Fixpoint full n := match n with 0 => Leaf | S m => let t := full m in Node t t end.
Definition items depth first := map (fun i => {| key := i; body := full depth |}) (seq first 3).
Definition run depth := (same (items depth 0) (items depth 1), same (items 1 depth) (items 1 depth)).
