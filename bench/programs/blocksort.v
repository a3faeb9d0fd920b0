(* Block-sorting compression and its inverse, generic in MathComp's eqType. *)
(* inputs: 0 1 4 *)
(* size: 400 *)
(* group: later *)
(* needs: libcoq-mathcomp-ssreflect *)
From Coq Require Import ZArith.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq path div.
Set Implicit Arguments.
Unset Strict Implicit.

Section Stages.
  Variables (T : eqType) (x0 : T) (le : rel T).

  Fixpoint lexical (s t : seq T) : bool :=
    match s, t with
    | [::], _ => true
    | _, [::] => false
    | x :: s, y :: t => if x == y then lexical s t else le x y
    end.

  (* The Burrows-Wheeler transform: the row of s among its sorted rotations, and their last column. *)
  Definition transform (s : seq T) : nat * seq T :=
    let table := sort lexical [seq rot i s | i <- iota 0 (size s)] in
    (index s table, [seq last x0 row | row <- table]).

  Definition restore (row : nat) (column : seq T) : seq T :=
    let before (a b : T * nat) := if a.1 == b.1 then a.2 <= b.2 else le a.1 b.1 in
    let links := sort before (zip column (iota 0 (size column))) in
    let follow (link : T * nat) := nth (x0, 0) links link.2 in
    unzip1 (traject follow (follow (x0, row)) (size column)).

  Fixpoint to_front (recent s : seq T) : seq nat :=
    if s is x :: s then index x recent :: to_front (x :: rem x recent) s else [::].

  Fixpoint from_front (recent : seq T) (ranks : seq nat) : seq T :=
    if ranks is i :: ranks then let x := nth x0 recent i in x :: from_front (x :: rem x recent) ranks
    else [::].

  Definition runs : seq T -> seq (nat * T) :=
    foldr (fun x found => if found is (n, y) :: rest
                          then if x == y then (n.+1, y) :: rest else (1, x) :: found
                          else [:: (1, x)]) [::].

  Definition expand (rs : seq (nat * T)) : seq T := flatten [seq nseq r.1 r.2 | r <- rs].
End Stages.

Definition alphabet := iota 0 16.

Definition compress (s : seq nat) : nat * seq (nat * nat) :=
  let: (row, column) := transform 0 leq s in (row, runs (to_front alphabet column)).

Definition decompress (packed : nat * seq (nat * nat)) : seq nat :=
  restore 0 leq packed.1 (from_front 0 alphabet (expand packed.2)).

Definition vocabulary : seq (seq nat) :=
  [:: [:: 1; 2; 3; 0]; [:: 4; 5; 1; 6; 0]; [:: 7; 3; 3; 8; 0]; [:: 9; 10; 0]; [:: 11; 2; 12; 3; 13; 0];
      [:: 14; 5; 15; 0]; [:: 1; 2; 5; 9; 0]].

Definition next (s : nat) := (s * 21 + 5) %% 251.

Definition block (seed : nat) : seq nat :=
  flatten [seq nth [::] vocabulary (s %% 7) | s <- traject next seed 30].

Definition trial (totals : nat * nat * nat) (i : nat) :=
  let: (raw, packed, intact) := totals in
  let s := block (i %% 251) in
  let c := compress s in
  (size s + raw, size c.2 + packed, (decompress c == s) + intact).

Definition run (n : Z) : list Z :=
  let: (raw, packed, intact) := foldl trial (0, 0, 0) (iota 0 (Z.to_nat n)) in
  map Z.of_nat [:: raw; packed; intact].
