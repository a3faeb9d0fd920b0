(* Types for tests/suites/types.sh. *)
Require Import List ZArith String.
From Erlang Require Import Process.

Record point := { x : Z; y : Z; positive_x : (0 <= x)%Z; end_ : option nat; Label : string }.
Record box (A : Type) := Box { contents : list A; receive : bool }.
Inductive tree (A : Type) := Leaf | Node (l : tree A) (a : A) (r : tree A).
Inductive node (Phantom : Type) := Here | There.
Inductive nothing : Set := .
CoInductive stream := More (head : nat) (tail : stream).
Definition λ' := point.

Definition norm (p : λ') : Z := Z.abs (x p) + Z.abs (y p).
Fixpoint size {A} (t : tree A) : nat := match t with Leaf _ => 0 | Node _ l _ r => S (size l + size r) end.
Definition boxed {A B} (f : A -> nat -> B) (a : A) : box B := Box B (f a 0 :: nil) true.
Definition other (n : node nat) (impossible : option nothing) := n.
CoFixpoint ones := More 1 ones.
Definition tell (p : pid nat) : Process unit := send p 1.
