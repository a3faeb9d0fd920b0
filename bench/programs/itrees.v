(* Runs an imperative program denoted as an interaction tree through two stacked handlers. *)
(* inputs: 0 3 20 *)
(* size: 1500 *)
(* lazy: itree *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.
Set Implicit Arguments.
Set Contextual Implicit.
Set Primitive Projections.

Section Tree.
  Context {E : Type -> Type} {R : Type}.
  Variant itreeF (itree : Type) :=
  | RetF (r : R) | TauF (t : itree) | VisF {X : Type} (e : E X) (k : X -> itree).
  CoInductive itree : Type := go { observe : itreeF itree }.
End Tree.
Arguments itree _ _ : clear implicits.
Notation Ret x := (go (RetF x)).
Notation Tau t := (go (TauF t)).
Notation Vis e k := (go (VisF e k)).

Definition subst {E T U} (k : T -> itree E U) : itree E T -> itree E U :=
  cofix go_on (u : itree E T) : itree E U :=
    match observe u with
    | RetF r => k r
    | TauF t => Tau (go_on t)
    | VisF e h => Vis e (fun x => go_on (h x))
    end.
Definition bind {E T U} (u : itree E T) (k : T -> itree E U) := subst k u.
Notation "x <- t ;; k" := (bind t (fun x => k)) (at level 61, t at next level, right associativity).

Definition iter {E R I} (step : I -> itree E (I + R)) : I -> itree E R :=
  cofix loop i := bind (step i) (fun lr => match lr with inl l => Tau (loop l) | inr r => Ret r end).

Definition trigger {E X} (e : E X) : itree E X := Vis e (fun x => Ret x).

Variant sum1 (E F : Type -> Type) (X : Type) := inl1 (e : E X) | inr1 (e : F X).
Arguments inl1 {E F X}. Arguments inr1 {E F X}.
Variant void1 : Type -> Type := .

Definition interp_state {E F S R} (h : forall X, E X -> S -> itree F (S * X)) (t : itree E R) (s : S)
  : itree F (S * R) :=
  iter (fun st : S * itree E R =>
          let (s, t) := st in
          match observe t with
          | RetF r => Ret (inr (s, r))
          | TauF t' => Ret (inl (s, t'))
          | VisF e k => sx <- h _ e s ;; Ret (inl (fst sx, k (snd sx)))
          end) (s, t).

Variant varE : Type -> Type := Get (x : nat) : varE Z | Put (x : nat) (v : Z) : varE unit.
Variant outE : Type -> Type := Print (v : Z) : outE unit.

Inductive expr := Lit (z : Z) | Var (x : nat) | Plus (a b : expr) | Times (a b : expr)
                | Quot (a b : expr) | Rem (a b : expr).
Inductive stmt := Assign (x : nat) (e : expr) | Seq (a b : stmt) | If (c : expr) (a b : stmt)
                | While (c : expr) (b : stmt) | Output (e : expr).

Definition eff := sum1 varE outE.

Fixpoint denote_expr (e : expr) : itree eff Z :=
  match e with
  | Lit z => Ret z
  | Var x => trigger (inl1 (Get x))
  | Plus a b => x <- denote_expr a ;; y <- denote_expr b ;; Ret (x + y)
  | Times a b => x <- denote_expr a ;; y <- denote_expr b ;; Ret (x * y)
  | Quot a b => x <- denote_expr a ;; y <- denote_expr b ;; Ret (x / y)
  | Rem a b => x <- denote_expr a ;; y <- denote_expr b ;; Ret (x mod y)
  end.

Fixpoint denote (s : stmt) : itree eff unit :=
  match s with
  | Assign x e => v <- denote_expr e ;; trigger (inl1 (Put x v))
  | Seq a b => _ <- denote a ;; denote b
  | If c a b => v <- denote_expr c ;; if v =? 0 then denote b else denote a
  | While c b =>
      iter (fun _ => v <- denote_expr c ;;
                     if v =? 0 then Ret (inr tt) else _ <- denote b ;; Ret (inl tt)) tt
  | Output e => v <- denote_expr e ;; trigger (inr1 (Print v))
  end.

Definition store := list (nat * Z).
Fixpoint lookup (x : nat) (s : store) : Z :=
  match s with [] => 0 | (y, v) :: r => if Nat.eqb x y then v else lookup x r end.
Fixpoint update (x : nat) (v : Z) (s : store) : store :=
  match s with [] => [(x, v)] | (y, w) :: r => if Nat.eqb x y then (x, v) :: r else (y, w) :: update x v r end.

Definition handle_var X (e : eff X) (s : store) : itree outE (store * X) :=
  match e with
  | inl1 v => match v with Get x => Ret (s, lookup x s) | Put x v => Ret (update x v s, tt) end
  | inr1 o => x <- trigger o ;; Ret (s, x)
  end.

Definition handle_out X (e : outE X) (h : Z) : itree void1 (Z * X) :=
  match e with Print v => Ret ((h * 31 + v) mod 1000003, tt) end.

Fixpoint burn {R} (fuel : nat) (t : itree void1 R) : option R :=
  match fuel with
  | O => None
  | S k => match observe t with RetF r => Some r | TauF t' => burn k t' | VisF _ _ => None end
  end.

(* Prints the length of the Collatz sequence of each number from n down to 1. *)
Definition collatz (n : Z) : stmt :=
  Seq (Assign 0 (Lit n))
      (While (Var 0)
         (Seq (Assign 1 (Var 0))
         (Seq (Assign 2 (Lit 0))
         (Seq (While (Plus (Var 1) (Lit (-1)))
                 (Seq (If (Rem (Var 1) (Lit 2))
                          (Assign 1 (Plus (Times (Lit 3) (Var 1)) (Lit 1)))
                          (Assign 1 (Quot (Var 1) (Lit 2))))
                      (Assign 2 (Plus (Var 2) (Lit 1)))))
         (Seq (Output (Var 2)) (Assign 0 (Plus (Var 0) (Lit (-1))))))))).

Definition run (n : Z) : list Z :=
  match burn (Z.to_nat (3000 * (n + 1)))
             (interp_state handle_out (interp_state handle_var (denote (collatz n)) []) 0) with
  | Some (h, (s, _)) => h :: map snd s
  | None => []
  end.
