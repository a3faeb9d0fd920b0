(* Solves Pell's equation from continued fractions, which are coinductive records of head and tail. *)
(* inputs: 0 5 100 *)
(* size: 8000 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Set Primitive Projections.
CoInductive stream (A : Type) := Cons { head : A; tail : stream A }.
Unset Primitive Projections.
Arguments Cons {A}. Arguments head {A}. Arguments tail {A}.

CoFixpoint iterate {A} (f : A -> A) (a : A) : stream A := Cons a (iterate f (f a)).
CoFixpoint smap {A B} (f : A -> B) (s : stream A) : stream B := Cons (f (head s)) (smap f (tail s)).
CoFixpoint zip {A B} (s : stream A) (t : stream B) : stream (A * B) :=
  Cons (head s, head t) (zip (tail s) (tail t)).

Fixpoint find_first {A} (fuel : nat) (p : A -> bool) (s : stream A) : option A :=
  match fuel with
  | O => None
  | S fuel => if p (head s) then Some (head s) else find_first fuel p (tail s)
  end.

(* The number (sqrt d + offset) / divisor, and its integer part. *)
Record surd := { offset : Z; divisor : Z; whole : Z }.

Definition invert (d root : Z) (x : surd) : surd :=
  let m := divisor x * whole x - offset x in
  let q := (d - m * m) / divisor x in
  {| offset := m; divisor := q; whole := (root + m) / q |}.

Definition quotients (d root : Z) : stream Z :=
  smap whole (iterate (invert d root) {| offset := 0; divisor := 1; whole := root |}).

CoFixpoint recurrence (before last : Z) (terms : stream Z) : stream Z :=
  let x := head terms * last + before in Cons x (recurrence last x (tail terms)).

Definition convergents (terms : stream Z) : stream (Z * Z) :=
  zip (recurrence 0 1 terms) (recurrence 1 0 terms).

Inductive outcome := Square | TooLong | Solution (steps x y : Z).

(* The least x and y > 0 with x * x - d * y * y = 1. *)
Definition solve (d : Z) : outcome :=
  let root := Z.sqrt d in
  if root * root =? d then Square else
  let candidates := zip (iterate Z.succ 1) (convergents (quotients d root)) in
  match find_first 120 (fun '(_, (x, y)) => x * x - d * y * y =? 1) candidates with
  | Some (steps, (x, y)) => Solution steps x y
  | None => TooLong
  end.

Fixpoint summarise (n : nat) (s : stream outcome) (squares long steps digest : Z) : list Z :=
  match n with
  | O => [squares; long; steps; digest]
  | S n =>
      match head s with
      | Square => summarise n (tail s) (squares + 1) long steps digest
      | TooLong => summarise n (tail s) squares (long + 1) steps digest
      | Solution k x y =>
          summarise n (tail s) squares long (steps + k) ((digest * 31 + x + y) mod 1000003)
      end
  end.

Definition run (n : Z) : list Z := summarise (Z.to_nat n) (smap solve (iterate Z.succ 2)) 0 0 0 0.
