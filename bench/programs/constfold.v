(* Folds constants in typed terms with parametric higher-order syntax, then measures and runs them. *)
(* inputs: 0 1 10 *)
(* size: 6300 *)
(* group: untuned *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Inductive ty := Num | Arrow (a b : ty).

Fixpoint value (t : ty) : Type :=
  match t with Num => Z | Arrow a b => value a -> value b end.

Section Syntax.
  Context {var : ty -> Type}.
  Inductive term : ty -> Type :=
  | Var {t} : var t -> term t
  | Const : Z -> term Num
  | Plus : term Num -> term Num -> term Num
  | Times : term Num -> term Num -> term Num
  | Lam {a b} : (var a -> term b) -> term (Arrow a b)
  | App {a b} : term (Arrow a b) -> term a -> term b
  | Bind {a b} : term a -> (var a -> term b) -> term b.
End Syntax.
Arguments term : clear implicits.
Definition Term t := forall var, term var t.

Fixpoint eval {t} (e : term value t) : value t :=
  match e with
  | Var v => v
  | Const k => k
  | Plus a b => (eval a + eval b) mod 10007
  | Times a b => (eval a * eval b) mod 10007
  | Lam f => fun x => eval (f x)
  | App f a => eval f (eval a)
  | Bind a f => let x := eval a in eval (f x)
  end.

Fixpoint size {t} (e : term (fun _ => unit) t) : Z :=
  match e with
  | Var _ | Const _ => 1
  | Plus a b | Times a b => 1 + size a + size b
  | Lam f => 1 + size (f tt)
  | App f a => 1 + size f + size a
  | Bind a f => 1 + size a + size (f tt)
  end.

Definition constant {var t} (e : term var t) : option Z :=
  match e with Const k => Some k | _ => None end.

Fixpoint cfold {var t} (e : term var t) : term var t :=
  match e with
  | Var v => Var v
  | Const k => Const k
  | Plus a b =>
      let a' := cfold a in let b' := cfold b in
      match constant a', constant b' with
      | Some x, Some y => Const ((x + y) mod 10007)
      | _, _ => Plus a' b'
      end
  | Times a b =>
      let a' := cfold a in let b' := cfold b in
      match constant a', constant b' with
      | Some x, Some y => Const ((x * y) mod 10007)
      | _, _ => Times a' b'
      end
  | Lam f => Lam (fun x => cfold (f x))
  | App f a => App (cfold f) (cfold a)
  | Bind a f => Bind (cfold a) (fun x => cfold (f x))
  end.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint generate {var} (depth : nat) (seed : Z) (x : var Num) : term var Num :=
  match depth with
  | O => if seed mod 3 =? 0 then Var x else Const (seed mod 100)
  | S d =>
      let l := next seed in
      let r := next (seed + 7) in
      match seed mod 6 with
      | 0 => Bind (generate d l x) (fun y => generate d r y)
      | 1 => App (Lam (fun y => generate d l y)) (generate d r x)
      | 2 | 3 => Plus (generate d l x) (generate d r x)
      | _ => Times (generate d l x) (generate d r x)
      end
  end.

Definition program (seed : Z) : Term (Arrow Num Num) := fun var => Lam (generate 7 seed).
Definition Cfold {t} (e : Term t) : Term t := fun var => cfold (e var).

Definition run (n : Z) : list Z :=
  let '(_, nodes, h) :=
    Z.iter n (fun '(seed, nodes, h) =>
      let p := Cfold (program seed) in
      (next (seed + 1), nodes + size (p _), mix h (eval (p _) (seed mod 50)))) (42, 0, 0) in
  [nodes; h].
