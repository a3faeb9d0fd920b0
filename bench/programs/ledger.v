(* Runs bank transactions written in a free monad through a state and error monad class. *)
(* inputs: 0 3 50 1000 *)
(* size: 300000 *)
(* group: more *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Class Monad (M : Type -> Type) := {
  ret : forall {A}, A -> M A;
  bind : forall {A B}, M A -> (A -> M B) -> M B }.

Notation "x <- m ;; k" := (bind m (fun x => k)) (at level 61, m at next level, right associativity).
Notation "m ;; k" := (bind m (fun _ => k)) (at level 61, right associativity).

Fixpoint for_each {M} `{Monad M} {A} (l : list A) (f : A -> M unit) : M unit :=
  match l with
  | [] => ret tt
  | x :: rest => f x ;; for_each rest f
  end.

Fixpoint traverse {M} `{Monad M} {A B} (f : A -> M B) (l : list A) : M (list B) :=
  match l with
  | [] => ret []
  | x :: rest => y <- f x ;; ys <- traverse f rest ;; ret (y :: ys)
  end.

Inductive free (E : Type -> Type) (A : Type) :=
| Done (a : A)
| Perform {X} (e : E X) (k : X -> free E A).
Arguments Done {E A}. Arguments Perform {E A X}.

Fixpoint free_bind {E A B} (m : free E A) (f : A -> free E B) : free E B :=
  match m with
  | Done a => f a
  | Perform e k => Perform e (fun x => free_bind (k x) f)
  end.

Definition trigger {E X} (e : E X) : free E X := Perform e Done.

Fixpoint interpret {E M A} `{Monad M} (handle : forall X, E X -> M X) (m : free E A) : M A :=
  match m with
  | Done a => ret a
  | Perform e k => x <- handle _ e ;; interpret handle (k x)
  end.

Inductive refusal := NoAccount | Overdrawn.

Inductive bank : Type -> Type :=
| Balance (account : nat) : bank Z
| SetBalance (account : nat) (amount : Z) : bank unit
| Refuse (why : refusal) : bank unit.

#[local] Instance bank_monad : Monad (free bank) := { ret := @Done bank; bind := @free_bind bank }.

Definition deposit (account : nat) (amount : Z) : free bank unit :=
  b <- trigger (Balance account) ;; trigger (SetBalance account (b + amount)).

Definition withdraw (account : nat) (amount : Z) : free bank unit :=
  b <- trigger (Balance account) ;;
  if b <? amount then trigger (Refuse Overdrawn) else trigger (SetBalance account (b - amount)).

Definition transfer (from to : nat) (amount : Z) : free bank unit :=
  withdraw from amount ;; deposit to amount.

Definition payroll (employer : nat) (staff : list nat) (wage : Z) : free bank unit :=
  for_each staff (fun employee => transfer employer employee wage).

Definition share (accounts : list nat) : free bank unit :=
  balances <- traverse (fun a => trigger (Balance a)) accounts ;;
  let mean := fold_left Z.add balances 0 / Z.of_nat (length accounts) in
  for_each accounts (fun a => trigger (SetBalance a (Z.max mean 200))).

Record books := { balances : list Z; writes : Z }.

Definition action (A : Type) := books -> refusal + (A * books).

#[local] Instance action_monad : Monad action := {
  ret _ a := fun s => inr (a, s);
  bind _ _ m f := fun s => match m s with inl why => inl why | inr (a, s') => f a s' end }.

Definition get : action books := fun s => inr (s, s).
Definition put (s : books) : action unit := fun _ => inr (tt, s).
Definition throw {A} (why : refusal) : action A := fun _ => inl why.

Fixpoint replace (i : nat) (x : Z) (l : list Z) : list Z :=
  match l, i with
  | [], _ => []
  | _ :: rest, O => x :: rest
  | y :: rest, S i' => y :: replace i' x rest
  end.

Definition handle X (e : bank X) : action X :=
  match e with
  | Balance a =>
      s <- get ;; match nth_error (balances s) a with Some b => ret b | None => throw NoAccount end
  | SetBalance a b =>
      s <- get ;; put {| balances := replace a b (balances s); writes := writes s + 1 |}
  | Refuse why => throw why
  end.

Definition next (seed : Z) : Z := (seed * 48271) mod 2147483647.

Definition transaction (seed : Z) : free bank unit :=
  let a := Z.to_nat (seed mod 13) in
  let b := Z.to_nat (seed mod 7) in
  match seed mod 4 with
  | 0 => transfer a b (seed mod 501)
  | 1 => share (seq b 6)
  | _ => payroll a (seq b 6) (seed mod 61)
  end.

(* A refused transaction leaves the books as they were. *)
Fixpoint process (count : nat) (seed missing overdrawn : Z) (s : books) : list Z :=
  match count with
  | O => [missing; overdrawn; writes s; fold_left (fun h b => (h * 31 + b) mod 1000003) (balances s) 0]
  | S count' =>
      match interpret handle (transaction seed) s with
      | inr (_, s') => process count' (next seed) missing overdrawn s'
      | inl NoAccount => process count' (next seed) (missing + 1) overdrawn s
      | inl Overdrawn => process count' (next seed) missing (overdrawn + 1) s
      end
  end.

Definition run (n : Z) : list Z :=
  process (Z.to_nat n) (next (n + 12345)) 0 0 {| balances := repeat 300 12; writes := 0 |}.
