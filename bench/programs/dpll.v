(* A DPLL solver for random 3-SAT whose answers carry proofs, with sumbool deciders and sigma types. *)
(* inputs: 0 1 5 *)
(* size: 250 *)
(* group: later *)
Require Import ZArith Arith Bool List.
Import ListNotations.

Inductive literal := Pos (v : nat) | Neg (v : nat).
Definition clause := list literal.
Definition formula := list clause.

Definition negate (l : literal) : literal := match l with Pos v => Neg v | Neg v => Pos v end.

Definition literal_dec (a b : literal) : {a = b} + {a <> b}.
Proof. decide equality; apply Nat.eq_dec. Defined.

Definition satisfies (model : list literal) (f : formula) : Prop :=
  Forall (Exists (fun l => In l model)) f.

Definition satisfies_dec (model : list literal) (f : formula) :
  {satisfies model f} + {~ satisfies model f} :=
  Forall_dec _ (fun c => Exists_dec _ c (fun l => in_dec literal_dec l model)) f.

Fixpoint assume (l : literal) (f : formula) : formula :=
  match f with
  | [] => []
  | c :: f => if in_dec literal_dec l c then assume l f
              else remove literal_dec (negate l) c :: assume l f
  end.

Definition conflict_dec (f : formula) : {In [] f} + {~ In [] f} :=
  in_dec (list_eq_dec literal_dec) [] f.

Definition find_unit (f : formula) : {l | In [l] f} + {forall l, ~ In [l] f}.
Proof.
  induction f as [|c f IH]; [right; intros l []|].
  destruct c as [|l [|m c]]; [| left; exists l; now left |];
    (destruct IH as [[u found]|none];
     [left; exists u; now right | right; intros u [same|later]; [discriminate | exact (none u later)]]).
Defined.

Fixpoint search (fuel : nat) (f : formula) (model : list literal) : option (list literal) :=
  match fuel with
  | O => None
  | S fuel =>
      if conflict_dec f then None else
      match find_unit f, f with
      | inleft (exist _ l _), _ => search fuel (assume l f) (l :: model)
      | inright _, (l :: _) :: _ =>
          match search fuel (assume l f) (l :: model) with
          | None => search fuel (assume (negate l) f) (negate l :: model)
          | found => found
          end
      | inright _, _ => Some model
      end
  end.

Definition solve (variables : nat) (f : formula) : option {model | satisfies model f} :=
  match search (S variables) f [] with
  | Some model => match satisfies_dec model f with
                  | left proof => Some (exist _ model proof)
                  | right _ => None
                  end
  | None => None
  end.

Open Scope Z_scope.

Definition next (s : Z) : Z := s * 48271 mod 2147483647.

Definition pick (s : Z) : literal := (if Z.even (s / 24) then Pos else Neg) (Z.to_nat (s mod 24)).

Fixpoint clauses (n : nat) (s : Z) : formula :=
  match n with O => [] | S n => [pick s; pick (s / 50); pick (s / 2500)] :: clauses n (next s) end.

Definition code (l : literal) : Z :=
  match l with Pos v => 2 * Z.of_nat v | Neg v => 2 * Z.of_nat v + 1 end.

Fixpoint batch (n : nat) (s solved digest : Z) : list Z :=
  match n with
  | O => [solved; digest]
  | S n =>
      match solve 24 (clauses 100 s) with
      | Some model =>
          batch n (next (s + 1)) (solved + 1)
            (fold_left (fun h l => (h * 31 + code l) mod 1000003) (proj1_sig model) digest)
      | None => batch n (next (s + 1)) solved digest
      end
  end.

Definition run (n : Z) : list Z := batch (Z.to_nat n) (next (n + 12345)) 0 0.
