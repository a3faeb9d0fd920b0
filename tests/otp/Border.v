(* Exports for border_tests.erl. *)
Require Import List ZArith String Uint63 PrimFloat.
From Erlang Require Import ExtrErlang Binary.
Import ListNotations.

Definition operation := nat -> nat -> nat.
Definition staged (a : nat) : operation := let b := a * a in fun c d => b + c * d.
Definition alias : operation := Nat.add.
Definition table := map (fun n => n * n) (seq 0 4).

Definition apply3 (f : nat -> nat -> nat -> nat) := f 1 2 3.
Definition partly (f : nat -> nat -> nat) := map (f 10) [1; 2].
Record tools := { binary_tool : operation; tool_list : list (nat -> operation) }.
Definition toolbox (n : nat) := {| binary_tool := staged n; tool_list := [staged] |}.
Definition use (t : tools) := binary_tool t 2 3.
Definition lend (borrower : operation -> nat) := borrower (staged 2).

Definition scalars (n : nat) (p : positive) (z : Z) (b : bool) (c : Ascii.ascii) (i : int) (f : float)
  (s : string) (bytes : binary) (o : option nat) (pair : nat * nat) (g : nat -> nat) := tt.

Fixpoint count_down (n : nat) := match n with O => [] | S m => m :: count_down m end.
Definition count_all := map count_down.
(* The optimiser turns this recursion into arithmetic. *)
Fixpoint twice (n : nat) : nat := match n with O => O | S m => S (S (twice m)) end.
Definition twice_all := map twice.
Definition count_result (f : unit -> nat) := count_down (f tt).
Fixpoint bits (p : positive) := match p with xH => 1 | xO q | xI q => S (bits q) end.
Definition bits_inside (o : option positive) := option_map bits o.

Inductive tree := Leaf | Node (l r : tree).
Fixpoint depth_of_tree (t : tree) :=
  match t with Leaf => 0 | Node l r => S (Nat.max (depth_of_tree l) (depth_of_tree r)) end.

Axiom oracle : nat -> nat.
Definition consult (really : bool) := if really then oracle 1 else 0.
