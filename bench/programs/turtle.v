(* Draws fractal curves with a turtle, in a reader, writer and state monad over a record of monoid operations. *)
(* inputs: 0 1 3 *)
(* size: 660 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Record monoid (W : Type) := { neutral : W; combine : W -> W -> W }.
Arguments neutral {W}. Arguments combine {W}.

Record pose := { px : Z; py : Z; dx : Z; dy : Z }.
Record style := { stride : Z; ink : Z }.
Record stroke := { at_x : Z; at_y : Z; colour : Z }.

Section Turtle.
  Context {W : Type} (M : monoid W) (record : stroke -> W).

  Definition turtle (A : Type) := style -> pose -> A * pose * W.
  Definition ret {A} (a : A) : turtle A := fun _ p => (a, p, neutral M).
  Definition bind {A B} (m : turtle A) (f : A -> turtle B) : turtle B := fun st p =>
    let '(a, p1, w1) := m st p in
    let '(b, p2, w2) := f a st p1 in
    (b, p2, combine M w1 w2).
  Notation "x <- a ;; b" := (bind a (fun x => b)) (at level 61, a at next level, right associativity).
  Notation "a ;; b" := (bind a (fun _ => b)) (at level 61, right associativity).

  Definition ask : turtle style := fun st p => (st, p, neutral M).
  Definition local {A} (f : style -> style) (m : turtle A) : turtle A := fun st => m (f st).
  Definition get : turtle pose := fun _ p => (p, p, neutral M).
  Definition put (p : pose) : turtle unit := fun _ _ => (tt, p, neutral M).
  Definition tell (w : W) : turtle unit := fun _ p => (tt, p, w).

  Definition forward : turtle unit :=
    st <- ask ;; p <- get ;;
    let x := px p + stride st * dx p in
    let y := py p + stride st * dy p in
    put {| px := x; py := y; dx := dx p; dy := dy p |} ;;
    tell (record {| at_x := x; at_y := y; colour := ink st |}).

  Definition turn (side : Z) : turtle unit :=
    p <- get ;; put {| px := px p; py := py p; dx := - side * dy p; dy := side * dx p |}.

  Definition recolour (st : style) := {| stride := stride st; ink := ink st + 1 |}.

  Fixpoint hilbert (level : nat) (side : Z) : turtle unit :=
    match level with
    | O => ret tt
    | S l =>
        turn side ;; hilbert l (- side) ;; forward ;;
        turn (- side) ;; local recolour (hilbert l side) ;; forward ;;
        hilbert l side ;; turn (- side) ;; forward ;;
        hilbert l (- side) ;; turn side
    end.

  Definition draw (step : Z) : W :=
    snd (hilbert 5 1 {| stride := step; ink := 0 |} {| px := 0; py := 0; dx := 1; dy := 0 |}).
End Turtle.

Definition strokes : monoid (list stroke) := {| neutral := []; combine := @app _ |}.
Definition totals : monoid Z := {| neutral := 0; combine := Z.add |}.

Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     let picture := draw strokes (fun s => [s]) (1 + h mod 9) in
     let used := draw totals (fun s => colour s + at_x s) (1 + h mod 5) in
     fold_left (fun h s => mix h (at_x s + 3 * at_y s + colour s)) picture (mix h used)) n].
