(* Replicas of a shopping cart, a CRDT built from lattice classes, that edit and gossip. *)
(* inputs: 0 3 500 *)
(* size: 130000 *)
Require Import ZArith List.
Import ListNotations.

Class Lattice (A : Type) := { bottom : A; join : A -> A -> A }.

#[local] Instance nat_lattice : Lattice nat := { bottom := 0; join := Nat.max }.

#[local] Instance pair_lattice {A B} `{Lattice A} `{Lattice B} : Lattice (A * B) :=
  { bottom := (bottom, bottom); join x y := (join (fst x) (fst y), join (snd x) (snd y)) }.

(* Finite maps as lists sorted by key. *)
Definition table (A : Type) := list (nat * A).

Fixpoint merge {A} `{Lattice A} (a : table A) : table A -> table A :=
  fix merge_a b :=
    match a, b with
    | [], _ => b
    | _, [] => a
    | (i, x) :: a', (j, y) :: b' =>
        match i ?= j with
        | Lt => (i, x) :: merge a' b
        | Eq => (i, join x y) :: merge a' b'
        | Gt => (j, y) :: merge_a b'
        end
    end.

#[local] Instance table_lattice {A} `{Lattice A} : Lattice (table A) :=
  { bottom := []; join := merge }.

Fixpoint alter {A} `{Lattice A} (f : A -> A) (i : nat) (t : table A) : table A :=
  match t with
  | [] => [(i, f bottom)]
  | (j, x) :: rest =>
      match i ?= j with
      | Lt => (i, f bottom) :: t
      | Eq => (j, f x) :: rest
      | Gt => (j, x) :: alter f i rest
      end
  end.

(* For each item, how many each replica has added and how many it has removed. *)
Definition cart := table (table nat * table nat).

Record replica := { id : nat; state : cart; merges : nat }.

Inductive event := Add (item : nat) | Remove (item : nat) | Receive (other : cart).

Definition step (e : event) (r : replica) : replica :=
  let edit f item := {| id := id r; state := alter f item (state r); merges := merges r |} in
  match e with
  | Add item => edit (fun '(added, removed) => (alter S (id r) added, removed)) item
  | Remove item => edit (fun '(added, removed) => (added, alter S (id r) removed)) item
  | Receive other => {| id := id r; state := join (state r) other; merges := S (merges r) |}
  end.

Definition total (t : table nat) : Z := Z.of_nat (list_sum (map snd t)).

Open Scope Z_scope.

Definition choose (seed : Z) (cluster : list replica) : event :=
  let item := Z.to_nat (seed / 40 mod 12) in
  match seed / 5 mod 8 with
  | 0 | 1 | 2 | 3 => Add item
  | 4 | 5 => Remove item
  | _ => Receive (nth (Z.to_nat (seed / 40 mod 5)) (map state cluster) [])
  end.

Fixpoint simulate (steps : nat) (seed : Z) (cluster : list replica) : list replica :=
  match steps with
  | O => cluster
  | S steps =>
      let e := choose seed cluster in
      let target := Z.to_nat (seed mod 5) in
      simulate steps (seed * 48271 mod 2147483647)
        (map (fun r => if Nat.eqb (id r) target then step e r else r) cluster)
  end.

Definition run (n : Z) : list Z :=
  let fresh := map (fun i => {| id := i; state := bottom; merges := 0 |}) (seq 0 5) in
  let cluster := simulate (Z.to_nat n) (n + 12345) fresh in
  map (fun r => Z.of_nat (merges r)) cluster
  ++ map (fun '(_, (added, removed)) => total added - total removed)
         (fold_left join (map state cluster) bottom).
