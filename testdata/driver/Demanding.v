(* Roots whose inputs need proofs, or whose results cannot be compared as terms. *)
From Coq Require Import Arith List Sorted String ZArith Extraction.

Definition guarded (n : nat) (_ : n > 0) := pred n.
Definition refined (n : {n | n > 0}) := pred (proj1_sig n).
Definition index (l : list Z) (i : nat) (_ : i < List.length l) := nth i l 0%Z.
Definition quotient (a b : Z) (_ : b <> 0%Z) := (a / b)%Z.
Definition least (l : list nat) (_ : Sorted le l) (_ : NoDup l) (_ : l <> nil) := hd 0 l.
Definition outside (x : N) (l : list N) (_ : ~ In x l) (_ : forall y, In y l -> (y < 1000)%N) := x :: l.

Definition modulus := two_power_nat 32.
Record int := { unsigned : Z; in_range : (-1 < unsigned < modulus)%Z }.
Program Definition repr (z : Z) : int := {| unsigned := z mod modulus |}.
Next Obligation. destruct (Z.mod_pos_bound z modulus eq_refl). auto with zarith. Qed.
Definition total (l : list int) := fold_left (fun a b => repr (unsigned a + unsigned b)) l (repr 0).

Definition count {A} (same : forall a b : A, {a = b} + {a <> b}) (x : A) (l : list A) := count_occ same l x.
Inductive key := Named (name : string) | Numbered (n : Z).
Definition distinct (same : forall a b : key, {a = b} + {a <> b}) (l : list key) := nodup same l.
Class Decision (P : Prop) := decision : {P} + {~ P}.
#[global] Instance same_nat (a b : nat) : Decision (a = b) := Nat.eq_dec a b.
Definition without {A} {same : forall a b : A, Decision (a = b)} x l := remove same x l.
Definition larger (below : forall a b : Z, {(a < b)%Z} + {(b <= a)%Z}) a b := if below a b then b else a.
Definition select {A} (P : A -> Prop) (holds : forall x, {P x} + {~ P x}) (l : list A) :=
  filter (fun x => if holds x then true else false) l.
Definition how_many (types : list Type) := List.length types.
Definition lifted (M : Type -> Type) (x : M nat) := x.

Definition adders (n : nat) := (n, cons (plus n) nil).
Record object := { peek : nat -> nat -> bool; poke : forall n, n > 1 -> option (Z -> Z) }.
Definition make (k : nat) := {| peek a b := a + b <? k; poke n _ := Some (Z.add (Z.of_nat (n + k))) |}.
Record action := { perform : nat -> nat * bool }.
Definition after (k : nat) (first : nat -> action) := {| perform s := perform (first k) (S s) |}.
Definition actions (k : nat) := (after k, after 2 (fun n => {| perform s := (n + s, true) |})).
Inductive delayed := Now | Later (rest : unit -> delayed).
Fixpoint delay (n : nat) (d : delayed) := match d with Now => n | Later rest => S (delay n (rest tt)) end.

CoInductive stream (A : Type) := Next (x : A) (rest : stream A).
CoFixpoint from (n : nat) := Next _ n (from (S n)).
CoInductive colist := Done | More (z : Z) (rest : colist).
CoFixpoint doubled (l : colist) := match l with Done => Done | More z l => More (2 * z) (doubled l) end.
Definition second {A} (s : stream A) := match s with Next _ _ (Next _ x _) => x end.
