(* Packs knapsacks by dynamic programming and bins by first fit, in first-order code on nat. *)
(* inputs: 0 1 4 *)
(* size: 2300 *)
(* group: untuned *)
Require Import ZArith Arith List.
Import ListNotations.

Record item := mkItem { weight : nat; worth : nat }.

Fixpoint improve (gain : nat) (row shifted : list nat) : list nat :=
  match row, shifted with
  | x :: row', y :: shifted' => Nat.max x (y + gain) :: improve gain row' shifted'
  | _, _ => []
  end.

(* A row holds the best worth for each capacity. *)
Definition next_row (it : item) (row : list nat) : list nat :=
  firstn (weight it) row ++ improve (worth it) (skipn (weight it) row) row.

Fixpoint table (items : list item) (capacity : nat) : list (list nat) :=
  match items with
  | [] => [repeat 0 (S capacity)]
  | it :: rest => let rows := table rest capacity in next_row it (hd [] rows) :: rows
  end.

Fixpoint chosen (items : list item) (rows : list (list nat)) (room : nat) : list item :=
  match items, rows with
  | it :: rest, row :: below =>
      if nth room row 0 =? nth room (hd [] below) 0 then chosen rest below room
      else it :: chosen rest below (room - weight it)
  | _, _ => []
  end.

Fixpoint place (limit w : nat) (bins : list nat) : list nat :=
  match bins with
  | [] => [w]
  | b :: rest => if b + w <=? limit then b + w :: rest else b :: place limit w rest
  end.

Definition first_fit (limit : nat) (items : list item) : list nat :=
  fold_left (fun bins it => place limit (weight it) bins) items [].

Fixpoint stock (count seed : nat) : list item :=
  match count with
  | 0 => []
  | S c => mkItem (1 + seed mod 23) (1 + seed mod 37) :: stock c ((seed * 21 + 5) mod 1009)
  end.

Fixpoint trials (count seed total bins : nat) : nat * nat :=
  match count with
  | 0 => (total, bins)
  | S c =>
      let items := stock 30 seed in
      let packed := chosen items (table items 100) 100 in
      trials c ((seed + 17) mod 1009)
        (list_sum (map worth packed) + total)
        (length (first_fit 25 packed) + bins)
  end.

Definition run (n : Z) : list Z :=
  let (total, bins) := trials (Z.to_nat n) 1 0 0 in
  [Z.of_nat total; Z.of_nat bins].
