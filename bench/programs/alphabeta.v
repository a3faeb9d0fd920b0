(* Plays Kalah by alpha-beta search in the continuation monad, cutting off with callcc. *)
(* inputs: 0 1 3 *)
(* size: 800 *)
(* group: later *)
Require Import ZArith Arith List.
Import ListNotations.
Open Scope Z_scope.

Definition cont (R A : Type) := (A -> R) -> R.
Definition ret {R A} (a : A) : cont R A := fun k => k a.
Definition bind {R A B} (m : cont R A) (f : A -> cont R B) : cont R B := fun k => m (fun a => f a k).
Definition callcc {R A B} (f : (A -> cont R B) -> cont R A) : cont R A :=
  fun k => f (fun a _ => k a) k.
Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).

Fixpoint foldM {R A B} (f : B -> A -> cont R B) (l : list A) (b : B) : cont R B :=
  match l with [] => ret b | a :: l => b <- f b a ;; foldM f l b end.

(* Six pits and a store of the player to move, then the same for the opponent. *)
Definition board := list Z.

(* Empties pit i and drops its stones one by one in the pits that follow, around the board. *)
Fixpoint sow (j i stones : Z) (b : board) : board :=
  match b with
  | [] => []
  | pit :: b =>
      let away := (j - i + 13) mod 14 in
      (if j =? i then 0 else pit) + (stones + 13 - away) / 14 :: sow (j + 1) i stones b
  end.

Definition turn (b : board) : board := skipn 7 b ++ firstn 7 b.
Definition play (b : board) (i : nat) : board := turn (sow 0 (Z.of_nat i) (nth i b 0) b).
Definition moves (b : board) : list nat := filter (fun i => 0 <? nth i b 0) (seq 0 6).
Definition lead (b : board) : Z := nth 6 b 0 - nth 13 b 0.

Fixpoint negamax {R} (depth : nat) (b : board) (alpha beta : Z) : cont R Z :=
  match depth with
  | O => ret (lead b)
  | S depth =>
      match moves b with
      | [] => ret (lead b)
      | options =>
          callcc (fun cut =>
            foldM (fun alpha i =>
                     reply <- negamax depth (play b i) (- beta) (- alpha) ;;
                     if beta <=? - reply then cut beta else ret (Z.max alpha (- reply)))
                  options alpha)
      end
  end.

Definition best_move {R} (b : board) : cont R (option nat * Z) :=
  foldM (fun '(best, alpha) i =>
           reply <- negamax 4 (play b i) (-100) (- alpha) ;;
           ret (if alpha <? - reply then (Some i, - reply) else (best, alpha)))
        (moves b) (None, -100).

Definition opening (game : Z) : board :=
  let half := map (fun i => 2 + (game + i * i) mod 5) [0; 1; 2; 3; 4; 5] ++ [0] in half ++ half.

Fixpoint tournament {R} (n : nat) (b : board) (games digest : Z) : cont R (list Z) :=
  match n with
  | O => ret (games :: digest :: b)
  | S n =>
      choice <- best_move b ;;
      match choice with
      | (Some i, value) => tournament n (play b i) games ((digest * 31 + value + 100) mod 1000003)
      | (None, _) => tournament n (opening (games + 1)) (games + 1) digest
      end
  end.

Definition run (n : Z) : list Z := tournament (Z.to_nat n) (opening 0) 0 0 (fun answer => answer).
