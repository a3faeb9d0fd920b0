(* Multiplies polynomials by a number-theoretic transform on perfect trees indexed by their depth. *)
(* inputs: 0 1 2 *)
(* size: 450 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

(* A type computed from a number: 2 ^ n values of A. *)
Fixpoint perfect (A : Type) (n : nat) : Type :=
  match n with O => A | S n => (perfect A n * perfect A n)%type end.

Fixpoint zip_with {A B C} (f : A -> B -> C) (n : nat) : perfect A n -> perfect B n -> perfect C n :=
  match n with
  | O => f
  | S n => fun '(a, b) '(c, d) => (zip_with f n a c, zip_with f n b d)
  end.

Fixpoint fold {A B} (f : B -> A -> B) (n : nat) (b : B) : perfect A n -> B :=
  match n with
  | O => f b
  | S n => fun '(l, r) => fold f n (fold f n b l) r
  end.

Fixpoint tabulate {A} (f : Z -> A) (n : nat) (i : Z) : perfect A n :=
  match n with
  | O => f i
  | S n => (tabulate f n (2 * i), tabulate f n (2 * i + 1))
  end.

Definition modulus := 12289.
Definition add (a b : Z) := (a + b) mod modulus.
Definition sub (a b : Z) := (a - b) mod modulus.
Definition mul (a b : Z) := a * b mod modulus.

(* Multiplies the values by x, x * w, x * w * w and so on, and also returns the next factor. *)
Fixpoint twist (w : Z) (n : nat) (x : Z) : perfect Z n -> perfect Z n * Z :=
  match n with
  | O => fun a => (mul a x, mul x w)
  | S n => fun '(l, r) =>
      let (l, x) := twist w n x l in
      let (r, x) := twist w n x r in
      ((l, r), x)
  end.

(* w has order 2 ^ n. The values come out in bit-reversed order, which is how backward takes them. *)
Fixpoint forward (w : Z) (n : nat) : perfect Z n -> perfect Z n :=
  match n with
  | O => fun a => a
  | S n => fun '(l, r) =>
      (forward (mul w w) n (zip_with add n l r),
       forward (mul w w) n (fst (twist w n 1 (zip_with sub n l r))))
  end.

Fixpoint backward (w : Z) (n : nat) : perfect Z n -> perfect Z n :=
  match n with
  | O => fun a => a
  | S n => fun '(l, r) =>
      let l := backward (mul w w) n l in
      let r := fst (twist w n 1 (backward (mul w w) n r)) in
      (zip_with add n l r, zip_with sub n l r)
  end.

Record plan := { depth : nat; root : Z; inverse_root : Z; inverse_size : Z }.
Definition polynomial (p : plan) := perfect Z (depth p).

(* The product modulo X ^ (2 ^ depth) - 1. *)
Definition convolve (p : plan) (a b : polynomial p) : polynomial p :=
  let spectrum := forward (root p) (depth p) in
  backward (inverse_root p) (depth p)
    (zip_with (fun x y => mul (mul x y) (inverse_size p)) (depth p) (spectrum a) (spectrum b)).

Definition plan256 := {| depth := 8; root := 8340; inverse_root := 1696; inverse_size := 12241 |}.

Fixpoint products (p : plan) (n : nat) (a : polynomial p) : polynomial p :=
  match n with
  | O => a
  | S n => let k := Z.of_nat n in
           products p n (zip_with add (depth p) a
                           (convolve p a (tabulate (fun i => mul (i + k) (i * i + 1)) (depth p) 0)))
  end.

Definition run (n : Z) : list Z :=
  let a := products plan256 (Z.to_nat n) (tabulate (fun i => i * i mod 17) (depth plan256) 0) in
  [fold Z.add (depth plan256) 0 a; fold (fun h x => (h * 31 + x) mod 1000003) (depth plan256) 0 a].
