(* Abstract interpretation by a functor over value domains, with stores as functions. *)
(* inputs: 0 3 30 *)
(* size: 4000 *)
(* group: later *)
Require Import ZArith Arith Bool List.
Import ListNotations.
Open Scope Z_scope.

Inductive expr := Lit (z : Z) | Var (x : nat) | Plus (a b : expr) | Times (a b : expr).
Inductive stmt := Assign (x : nat) (e : expr) | Seq (a b : stmt) | Either (a b : stmt) | Loop (a : stmt).
Definition variables := [0; 1; 2; 3; 4]%nat.

Module Type DOMAIN.
  Parameter t : Type.
  Parameter const : Z -> t.
  Parameters plus times join widen : t -> t -> t.
  Parameter leb : t -> t -> bool.
  Parameter score : t -> Z.
End DOMAIN.

(* Values saturate at the limit. *)
Module Interval <: DOMAIN.
  Definition t := (Z * Z)%type.
  Definition limit := 10000.
  Definition const (z : Z) : t := (z, z).
  Definition plus (a b : t) : t := (Z.min limit (fst a + fst b), Z.min limit (snd a + snd b)).
  Definition times (a b : t) : t := (Z.min limit (fst a * fst b), Z.min limit (snd a * snd b)).
  Definition join (a b : t) : t := (Z.min (fst a) (fst b), Z.max (snd a) (snd b)).
  Definition widen (a b : t) : t :=
    (if fst b <? fst a then 0 else fst a, if snd a <? snd b then limit else snd a).
  Definition leb (a b : t) : bool := (fst b <=? fst a) && (snd a <=? snd b).
  Definition score (a : t) : Z := snd a - fst a.
End Interval.

Module Parity <: DOMAIN.
  Inductive parity := Even | Odd | Any.
  Definition t := parity.
  Definition const (z : Z) := if Z.even z then Even else Odd.
  Definition plus a b := match a, b with Even, x | x, Even => x | Odd, Odd => Even | _, _ => Any end.
  Definition times a b := match a, b with Even, _ | _, Even => Even | Odd, Odd => Odd | _, _ => Any end.
  Definition join a b := match a, b with Even, Even => Even | Odd, Odd => Odd | _, _ => Any end.
  Definition widen := join.
  Definition leb a b := match a, b with _, Any | Even, Even | Odd, Odd => true | _, _ => false end.
  Definition score a := match a with Even => 0 | Odd => 1 | Any => 2 end.
End Parity.

Module Analysis (D : DOMAIN).
  Definition store := nat -> D.t.
  Definition update (s : store) (x : nat) (v : D.t) : store :=
    fun y => if Nat.eqb x y then v else s y.
  Definition initial : store := fun _ => D.const 1.
  Definition merge (f : D.t -> D.t -> D.t) (a b : store) : store :=
    fold_left (fun s x => update s x (f (a x) (b x))) variables initial.
  Definition included (a b : store) : bool := forallb (fun x => D.leb (a x) (b x)) variables.

  Fixpoint eval (s : store) (e : expr) : D.t :=
    match e with
    | Lit z => D.const z
    | Var x => s x
    | Plus a b => D.plus (eval s a) (eval s b)
    | Times a b => D.times (eval s a) (eval s b)
    end.

  Fixpoint stabilise (fuel : nat) (f : store -> store) (s : store) : store :=
    match fuel with
    | O => s
    | S fuel => let s' := f s in if included s' s then s else stabilise fuel f (merge D.widen s s')
    end.

  Fixpoint exec (p : stmt) (s : store) : store :=
    match p with
    | Assign x e => update s x (eval s e)
    | Seq a b => exec b (exec a s)
    | Either a b => merge D.join (exec a s) (exec b s)
    | Loop a => stabilise 20 (exec a) s
    end.

  Definition score (p : stmt) : Z :=
    let s := exec p initial in fold_left (fun sum x => sum + D.score (s x)) variables 0.
End Analysis.

Module Ranges := Analysis Interval.
Module Parities := Analysis Parity.

Definition next (s : Z) : Z := s * 48271 mod 2147483647.
Definition variable (s : Z) : nat := Z.to_nat (s mod 5).

Fixpoint program (depth : nat) (s : Z) : stmt :=
  match depth with
  | O => Assign (variable s)
           match s / 5 mod 3 with
           | 0 => Lit (s mod 11)
           | 1 => Plus (Var (variable (s / 15))) (Lit (s mod 7))
           | _ => Plus (Times (Var (variable (s / 15))) (Lit 2)) (Var (variable (s / 75)))
           end
  | S depth =>
      match s mod 6 with
      | 0 => Loop (program depth (next s))
      | 1 => Either (program depth (next s)) (program depth (next (s + 1)))
      | _ => Seq (program depth (next s)) (program depth (next (s + 1)))
      end
  end.

Fixpoint survey (n : nat) (s widths parities : Z) : list Z :=
  match n with
  | O => [widths; parities]
  | S n => let p := program 6 s in
           survey n (next (s + 2)) (widths + Ranges.score p) (parities + Parities.score p)
  end.

Definition run (n : Z) : list Z := survey (Z.to_nat n) (n + 12345) 0 0.
