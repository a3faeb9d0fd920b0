(* For the suite `source`: a program with each thing that Erlang source has a form of its own for. *)
Require Import ZArith List. Import ListNotations.
From Erlang Require Import Process.
Open Scope Z_scope.

Inductive shape := Box (w h : Z) | Dot.
Record point := { x : Z; y : Z }.

Definition area (s : shape) := match s with Box w h => w * h | Dot => 0 end.

Definition step (n : Z) (p : point) := {| x := x p + n; y := y p |}.
Definition shift (n : Z) (p : point) := step 0 (step n p).

Fixpoint swap_pairs {A} (l : list A) :=
  match l with a :: b :: rest => b :: a :: swap_pairs rest | _ => l end.

(* These are exported under the names of BIFs that the run-time helpers and the checks call. *)
Fixpoint length {A} (l : list A) : Z := match l with [] => 0 | _ :: rest => 1 + length rest end.
Definition size (l : list term) := length l.

Definition map_twice (f : Z -> Z) (l : list Z) := map f (map f l).

(* A constant that takes work. *)
Definition squares := map (fun n => Z.of_nat n * Z.of_nat n) (seq 0 5000).
Definition nth_square (n : nat) := nth n squares 0.

(* The results of the effects are used in another order than that of the effects. *)
Inductive word := First | Second | Third.
Definition greet (to : pid word) : Process (unit * unit * unit) :=
  a <- send to First ;; b <- send to Second ;; c <- send to Third ;; ret (c, b, a).

Inductive request := Ping (n : Z) | Stop.
Inductive reply := Got (n : Z) | Stopped.
Definition echo : Process reply :=
  m <- receive ;; ret (match m with Ping n => Got n | Stop => Stopped end).
