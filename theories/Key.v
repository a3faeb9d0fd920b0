(** The types that can be keys of [Erlang.Map]. docs/maps.md is the manual. *)

From Coq Require Import Bool ZArith List.
From Coq Require Ascii String Strings.Byte.
From Erlang Require Export ExtrErlangString ExtrErlangList.
From Erlang Require Binary.
Import ListNotations.

(** A total order in which only equal values tie. *)
Class Key (K : Type) := {
  key_compare : K -> K -> comparison;
  key_eq : forall a b, key_compare a b = Eq <-> a = b;
  key_antisym : forall a b, key_compare b a = CompOpp (key_compare a b);
  key_trans : forall a b c, key_compare a b = Lt -> key_compare b c = Lt -> key_compare a c = Lt;
}.
#[global] Hint Mode Key ! : typeclass_instances.

Section Equality.
  Context {K : Type} `{Key K}.

  Lemma key_refl (a : K) : key_compare a a = Eq.
  Proof. now apply key_eq. Qed.

  Lemma key_spec (a b : K) :
    CompareSpec (a = b) (key_compare a b = Lt) (key_compare b a = Lt) (key_compare a b).
  Proof.
    rewrite (key_antisym a b). destruct (key_compare a b) eqn:E; constructor; trivial.
    now apply key_eq.
  Qed.

  Definition key_eqb (a b : K) : bool := match key_compare a b with Eq => true | _ => false end.

  Lemma key_eqb_spec (a b : K) : reflect (a = b) (key_eqb a b).
  Proof.
    apply iff_reflect. rewrite <- key_eq. unfold key_eqb. now destruct (key_compare a b).
  Qed.
End Equality.

(** An injection need not look at a part that has only one value, such as a [unit], or that the other
    parts determine. At run time this checks all of a key that has tied, since it may be from Erlang. *)
Class Inspected (A : Type) :=
  inspected : {inspect : A -> comparison -> comparison | forall a order, inspect a order = order}.
#[global] Instance inspection A : Inspected A := exist _ (fun _ order => order) (fun _ _ => eq_refl).
Extract Inlined Constant inspection => "%Key.inspection".

(** For an injection that reads all of its argument. *)
Local Definition uninspected {A} : Inspected A := exist _ (fun _ order => order) (fun _ _ => eq_refl).

(** Orders a type by an injection into another. *)
Definition key_by {A B} `{Key B} {inspect : Inspected A} (f : A -> B)
  (injective : forall a b, f a = f b -> a = b) : Key A.
Proof.
  refine {| key_compare a b := proj1_sig inspect a (key_compare (f a) (f b)) |};
    intros a b; [| | intros c]; rewrite !(proj2_sig inspect).
  - abstract (rewrite key_eq; split; [apply injective | congruence]).
  - apply key_antisym.
  - apply key_trans.
Defined.

(** The same, and proves the injection if taking the values apart shows it. *)
Ltac key_by f :=
  let a := fresh in let b := fresh in
  apply (key_by f); abstract (intros a b; destruct a, b; cbv; intros; congruence).

(** * Numbers *)

#[global] Instance key_Z : Key Z :=
  Build_Key Z Z.compare Z.compare_eq_iff Z.compare_antisym Z.lt_trans.
#[global] Instance key_N : Key N :=
  Build_Key N N.compare N.compare_eq_iff N.compare_antisym N.lt_trans.
#[global] Instance key_positive : Key positive :=
  Build_Key positive Pos.compare Pos.compare_eq_iff Pos.compare_antisym Pos.lt_trans.
#[global] Instance key_nat : Key nat := key_by (inspect := uninspected) Z.of_nat Nat2Z.inj.

#[global] Instance key_bool : Key bool.
Proof. key_by (fun b : bool => if b then 1%Z else 0%Z). Defined.
#[global] Instance key_unit : Key unit.
Proof. key_by (fun u : unit => match u with tt => 0%Z end). Defined.

Local Lemma has_inverse {A B} {f : A -> B} g : (forall a, g (f a) = a) -> forall a b, f a = f b -> a = b.
Proof. intros inverse a b same. now rewrite <- (inverse a), same. Qed.

#[global] Instance key_ascii : Key Ascii.ascii :=
  key_by (inspect := uninspected) Ascii.N_of_ascii (has_inverse _ Ascii.ascii_N_embedding).
#[global] Instance key_byte : Key Byte.byte :=
  key_by (inspect := uninspected) Ascii.ascii_of_byte (has_inverse _ Ascii.byte_of_ascii_of_byte).

(** * Tuples and lists, in lexicographic order *)

Local Ltac by_cases a b :=
  let E := fresh in destruct (key_compare a b) eqn:E; [apply key_eq in E; subst | |].

Section Containers.
  Context {A B : Type} {key_A : Key A} {key_B : Key B}.

  Local Lemma first_decides (a b c : A) (ab bc ac : comparison) :
    (ab = Lt -> bc = Lt -> ac = Lt) ->
    match key_compare a b with Eq => ab | Lt => Lt | Gt => Gt end = Lt ->
    match key_compare b c with Eq => bc | Lt => Lt | Gt => Gt end = Lt ->
    match key_compare a c with Eq => ac | Lt => Lt | Gt => Gt end = Lt.
  Proof.
    intros rest. by_cases a b; try easy; by_cases b c; try easy; auto.
    - now replace (key_compare a c) with Lt.
    - now rewrite (key_trans a b c).
  Qed.

  Local Lemma first_ties (a b : A) (rest : comparison) :
    match key_compare a b with Eq => rest | Lt => Lt | Gt => Gt end = Eq <-> a = b /\ rest = Eq.
  Proof. rewrite <- key_eq. now destruct (key_compare a b). Qed.

  Definition compare_pairs (p q : A * B) : comparison :=
    let (a, x) := p in let (b, y) := q in
    match key_compare a b with Eq => key_compare x y | Lt => Lt | Gt => Gt end.

  #[global] Instance key_prod : Key (A * B).
  Proof.
    refine {| key_compare := compare_pairs |}.
    - abstract (intros [a x] [b y]; simpl; rewrite first_ties, key_eq; intuition congruence).
    - abstract (intros [a x] [b y]; simpl; rewrite (key_antisym a b), (key_antisym x y);
                now destruct (key_compare a b)).
    - abstract (intros [a x] [b y] [c z]; apply first_decides, key_trans).
  Defined.

  Fixpoint compare_lists (xs ys : list A) : comparison :=
    match xs, ys with
    | [], [] => Eq
    | [], _ :: _ => Lt
    | _ :: _, [] => Gt
    | x :: xs, y :: ys =>
        match key_compare x y with Eq => compare_lists xs ys | Lt => Lt | Gt => Gt end
    end.

  #[global] Instance key_list : Key (list A).
  Proof.
    refine {| key_compare := compare_lists |}.
    - abstract (intros xs; induction xs as [|x xs IH]; intros [|y ys]; simpl; try easy;
                rewrite first_ties, IH; intuition congruence).
    - abstract (intros xs; induction xs as [|x xs IH]; intros [|y ys]; simpl; try easy;
                rewrite (key_antisym x y), IH; now destruct (key_compare x y)).
    - abstract (intros xs; induction xs as [|x xs IH]; intros [|y ys] [|z zs]; simpl; try easy;
                apply first_decides, IH).
  Defined.
End Containers.

#[global] Instance key_option {A} `{Key A} : Key (option A).
Proof. key_by (fun o : option A => match o with Some a => [a] | None => [] end). Defined.

#[global] Instance key_sum {A B} `{Key A} `{Key B} : Key (A + B).
Proof. key_by (fun s : A + B => match s with inl a => (None, Some a) | inr b => (Some b, None) end). Defined.

(** * Strings and binaries *)

Local Lemma string_order a b :
  String.compare a b = key_compare (String.list_ascii_of_string a) (String.list_ascii_of_string b).
Proof.
  revert b. induction a as [|x a IH]; intros [|y b]; try reflexivity.
  cbn [String.compare]. now rewrite IH.
Qed.

#[global] Instance key_string : Key String.string.
Proof.
  refine {| key_compare := String.compare |}.
  - abstract (intros; rewrite string_order, key_eq; split;
              [apply (has_inverse _ String.string_of_list_ascii_of_string) | congruence]).
  - intros a b. apply String.compare_antisym.
  - abstract (intros a b c; rewrite !string_order; apply key_trans).
Defined.

#[global] Instance key_binary : Key Binary.binary.
Proof.
  refine {| key_compare := Binary.compare |}.
  - intros a b. split; [apply Binary.compare_eq | intros ->; exact (key_refl (Binary.to_string b))].
  - intros a b. apply Binary.compare_antisym.
  - intros a b c. exact (key_trans (Binary.to_string a) (Binary.to_string b) (Binary.to_string c)).
Defined.
