(* An equality that compares the keys first stops at the root, where =:= would compare the left subtrees in full. *)
(* build: coq2beam -m m EqualityOrder.v run; timeout -s KILL 15 erl -noshell -eval '0 = m:run(30, 30), halt().' *)
(* check: true = Work(fun() -> 0 = m:run(30, 30) end) < 100000 *)
Require Import Arith List.
Inductive tree := Leaf | Node (l : tree) (k : nat) (r : tree).
Fixpoint same (a b : tree) : bool := match a, b with
  | Leaf, Leaf => true
  | Node l k r, Node l' k' r' => (k =? k') && same l l' && same r r'
  | _, _ => false end.
Fixpoint full (n : nat) := match n with 0 => Leaf | S m => let t := full m in Node t n t end.
Definition over (t : tree) (k : nat) := map (fun i => Node t i Leaf) (seq 1 k).
Fixpoint count (xs ys : list tree) := match xs, ys with x :: xs', y :: ys' => (if same x y then 1 else 0) + count xs' ys' | _, _ => 0 end.
Definition run (a b : nat) := count (rev (over (full (2*a)) (2*a))) (rev (rev (over (full (2*b)) (2*b)))).
