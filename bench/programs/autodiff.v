(* Fits a curve by Newton's method, with derivatives from dual numbers under operator classes. *)
(* inputs: 0 1 10 *)
(* size: 3000 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.

Class Plus (A : Type) := plus : A -> A -> A.
Class Minus (A : Type) := minus : A -> A -> A.
Class Times (A : Type) := times : A -> A -> A.
Class Constant (A : Type) := constant : Z -> A.
Class Number (A : Type) :=
  { number_plus :> Plus A; number_minus :> Minus A; number_times :> Times A;
    number_constant :> Constant A }.

Declare Scope number_scope.
Infix "+" := plus : number_scope.
Infix "-" := minus : number_scope.
Infix "*" := times : number_scope.

(* Fixed-point numbers, in units of 1 / 4096. *)
Definition scale := 4096%Z.
#[export] Instance fixed : Number Z :=
  { number_plus := Z.add; number_minus := Z.sub; number_times a b := Z.quot (a * b) scale;
    number_constant z := z }.

Open Scope number_scope.

Record dual (A : Type) := Dual { primal : A; tangent : A }.
Arguments Dual {A}. Arguments primal {A}. Arguments tangent {A}.

#[export] Instance duals A `{Number A} : Number (dual A) :=
  { number_plus a b := Dual (primal a + primal b) (tangent a + tangent b);
    number_minus a b := Dual (primal a - primal b) (tangent a - tangent b);
    number_times a b := Dual (primal a * primal b) (primal a * tangent b + tangent a * primal b);
    number_constant z := Dual (constant z) (constant 0) }.

Definition variable {A} `{Number A} (a : A) : dual A := Dual a (constant scale).

Section Model.
  Context {A : Type} `{Number A}.

  Definition horner (coefficients : list Z) (x : A) : A :=
    fold_right (fun c rest => constant c + x * rest) (constant 0) coefficients.

  (* The start of the series for exp (- rate * t). *)
  Definition decay (rate : A) (t : Z) : A := horner [4096; -4096; 2048; -683; 171]%Z (rate * constant t).

  Definition loss (samples : list (Z * Z)) (rate : A) : A :=
    fold_left (fun sum '(t, y) => let error := decay rate t - constant y in sum + error * error)
              samples (constant 0).
End Model.

Close Scope number_scope.
Open Scope Z_scope.

Definition newton (samples : list (Z * Z)) (rate : Z) : Z :=
  let d := tangent (loss samples (variable (variable rate))) in
  if 0 <? tangent d then rate - Z.quot (primal d * scale) (tangent d) else rate.

Definition observe (rate : Z) : list (Z * Z) :=
  map (fun i => let t := 400 * Z.of_nat i in (t, decay rate t + (rate + t) mod 41 - 20)) (seq 1 10).

Fixpoint experiments (n : nat) (rates residue : Z) : list Z :=
  match n with
  | O => [rates; residue]
  | S n =>
      let samples := observe (1000 + Z.of_nat n * 37 mod 3000) in
      let rate := Nat.iter 4 (newton samples) 1000 in
      experiments n (rates + rate) (residue + loss samples (rate + 300))
  end.

Definition run (n : Z) : list Z := experiments (Z.to_nat n) 0 0.
