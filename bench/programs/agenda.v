(* Merges recurring appointments, possibly infinite coinductive lists of dates, and counts the clashes. *)
(* inputs: 0 5 300 *)
(* size: 350000 *)
(* group: untuned *)
(* lazy: colist *)
Require Import ZArith List Bool.
Import ListNotations.
Open Scope Z_scope.

CoInductive colist (A : Type) := Stop | More (x : A) (rest : colist A).
Arguments Stop {A}. Arguments More {A}.

CoFixpoint unfold {S A} (f : S -> option (A * S)) (s : S) : colist A :=
  match f s with Some (x, s') => More x (unfold f s') | None => Stop end.

CoFixpoint comap {A B} (f : A -> B) (l : colist A) : colist B :=
  match l with More x rest => More (f x) (comap f rest) | Stop => Stop end.

CoFixpoint limit {A} (count : Z) (l : colist A) : colist A :=
  match l with
  | More x rest => if 0 <? count then More x (limit (count - 1) rest) else Stop
  | Stop => Stop
  end.

CoFixpoint interleave {A} (le : A -> A -> bool) (a b : colist A) : colist A :=
  match a, b with
  | More x a', More y b' => if le x y then More x (interleave le a' b) else More y (interleave le a b')
  | Stop, _ => b
  | _, Stop => a
  end.

Record date := Date { year : Z; month : Z; day : Z }.

Definition leap (y : Z) := (y mod 4 =? 0) && (negb (y mod 100 =? 0) || (y mod 400 =? 0)).
Definition days_in (y m : Z) : Z :=
  match m with 2 => if leap y then 29 else 28 | 4 | 6 | 9 | 11 => 30 | _ => 31 end.
Definition next_month (d : date) (k : Z) : date :=
  if month d =? 12 then Date (year d + 1) 1 k else Date (year d) (month d + 1) k.
Definition ordinal (d : date) : Z := (year d * 12 + month d) * 31 + day d.

Inductive rule := Every (days : Z) | Monthly | MonthEnd | Times (count : Z) (r : rule).

Definition add_days (k : Z) (d : date) : date :=
  let over := day d + k - days_in (year d) (month d) in
  if 0 <? over then next_month d over else Date (year d) (month d) (day d + k).

Fixpoint dates (r : rule) (start : date) : colist date :=
  let from step := unfold (fun d => Some (d, step d)) start in
  match r with
  | Every k => from (add_days k)
  | Monthly => from (fun d => next_month d (day d))
  | MonthEnd => comap (fun d => Date (year d) (month d) (days_in (year d) (month d)))
                  (from (fun d => next_month d 1))
  | Times count r' => limit count (dates r' start)
  end.

Definition diary : list (Z * rule) :=
  [(1, Every 7); (2, Every 14); (3, Monthly); (4, MonthEnd); (5, Times 100 (Every 3)); (6, Every 10)].

Definition agenda (first : Z) : colist (Z * date) :=
  fold_right (fun '(id, r) =>
                interleave (fun a b => ordinal (snd a) <=? ordinal (snd b))
                  (comap (pair id) (dates r (Date first 1 id))))
    Stop diary.

Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint review (count : nat) (l : colist (Z * date)) (last clashes h : Z) : list Z :=
  match count, l with
  | S c, More (id, d) rest =>
      let today := ordinal d in
      review c rest today (if today =? last then clashes + 1 else clashes) (mix h (today + id))
  | _, _ => [clashes; h]
  end.

Definition run (n : Z) : list Z := review (Z.to_nat n) (agenda 2000) 0 0 0.
