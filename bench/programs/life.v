(* Conway's Life on a torus, with the live cells in the library's red-black sets of pairs. *)
(* inputs: 0 1 20 *)
(* size: 140 *)
(* group: later *)
Require Import ZArith Bool List Orders OrdersEx MSetRBT.
Import ListNotations.
Open Scope Z_scope.

Module Cell := PairOrderedType Z_as_OT Z_as_OT.
Module Cells := MSetRBT.Make Cell.

Definition side := 40.

Definition offsets : list (Z * Z) :=
  [(-1, -1); (-1, 0); (-1, 1); (0, -1); (0, 1); (1, -1); (1, 0); (1, 1)].

Definition shift (c d : Z * Z) : Z * Z :=
  ((fst c + fst d) mod side, (snd c + snd d) mod side).

Definition neighbours (c : Z * Z) : list (Z * Z) := map (shift c) offsets.

Definition add_all (l : list (Z * Z)) (s : Cells.t) : Cells.t :=
  fold_left (fun s c => Cells.add c s) l s.

Definition crowd (world : Cells.t) (c : Z * Z) : nat :=
  length (filter (fun d => Cells.mem d world) (neighbours c)).

Definition survives (world : Cells.t) (c : Z * Z) : bool :=
  match crowd world c with
  | 2%nat | 3%nat => true
  | _ => false
  end.

(* The empty cells that touch a live one. *)
Definition fringe (world : Cells.t) : Cells.t :=
  Cells.diff (Cells.fold (fun c => add_all (neighbours c)) world Cells.empty) world.

Definition step (world : Cells.t) : Cells.t :=
  Cells.union (Cells.filter (survives world) world)
              (Cells.filter (fun c => Nat.eqb (crowd world c) 3) (fringe world)).

Definition pentomino : list (Z * Z) := [(1, 0); (2, 0); (0, 1); (1, 1); (1, 2)].

(* A new pattern lands every tenth generation, which keeps the world from settling. *)
Definition disturb (generation : Z) (world : Cells.t) : Cells.t :=
  if generation mod 10 =? 0
  then add_all (map (shift (generation * 7 / 10, generation * 13 / 10)) pentomino) world
  else world.

Fixpoint evolve (n : nat) (generation population : Z) (world : Cells.t) : Z * Cells.t :=
  match n with
  | O => (population, world)
  | S n =>
      let world := step (disturb generation world) in
      evolve n (generation + 1) (population + Z.of_nat (Cells.cardinal world)) world
  end.

Definition digest (world : Cells.t) : Z :=
  Cells.fold (fun '(x, y) h => (h * 31 + x * side + y) mod 1000003) world 0.

Definition run (n : Z) : list Z :=
  let (population, world) := evolve (Z.to_nat n) 0 0 Cells.empty in
  [population; digest world].
