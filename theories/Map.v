(** Finite maps. docs/maps.md is the manual.

    To Coq a map is a list of entries in the order of their keys. At run time it is an Erlang map.
    The names are [Local], so they are written [Map.add] and hide no others. *)

From Coq Require Import Bool List Sorted Eqdep_dec.
From Erlang Require Export Key.
From Erlang Require Import Known.
Import ListNotations.

(** * The model *)

Module Entries.
Section Entries.
  Context {K V : Type} `{Key K}.
  Implicit Types (k : K) (l : list (K * V)).

  Definition below k l : bool :=
    match l with
    | [] => true
    | (first, _) :: _ => match key_compare k first with Lt => true | _ => false end
    end.

  Fixpoint ascend l : bool :=
    match l with [] => true | (k, _) :: rest => below k rest && ascend rest end.

  Fixpoint find k l : option V :=
    match l with
    | [] => None
    | (first, v) :: rest => if key_eqb k first then Some v else find k rest
    end.

  Fixpoint add k v l :=
    match l with
    | [] => [(k, v)]
    | (first, w) :: rest =>
        match key_compare k first with
        | Lt => (k, v) :: l
        | Eq => (k, v) :: rest
        | Gt => (first, w) :: add k v rest
        end
    end.

  Fixpoint remove k l :=
    match l with
    | [] => []
    | (first, v) :: rest => if key_eqb k first then rest else (first, v) :: remove k rest
    end.

  Lemma ascend_cons k v l : ascend ((k, v) :: l) = true <-> below k l = true /\ ascend l = true.
  Proof. apply andb_true_iff. Qed.

  Lemma below_cons k first v l : below k ((first, v) :: l) = true <-> key_compare k first = Lt.
  Proof. simpl. now destruct (key_compare k first). Qed.

  Lemma below_trans a b l : key_compare a b = Lt -> below b l = true -> below a l = true.
  Proof. destruct l as [|[c v] l]; trivial. rewrite !below_cons. apply key_trans. Qed.

  Lemma find_below k l : ascend l = true -> below k l = true -> find k l = None.
  Proof.
    induction l as [|[first v] l IH]; trivial. intros [low rest]%ascend_cons less%below_cons.
    simpl; unfold key_eqb. rewrite less. eauto using below_trans.
  Qed.

  Lemma add_ascends k v l : ascend l = true -> ascend (add k v l) = true.
  Proof.
    induction l as [|[first w] l IH]; trivial. intros [low rest]%ascend_cons. cbn [add].
    destruct (key_spec k first) as [->|less|more]; rewrite !ascend_cons, ?below_cons; auto.
    split; auto. destruct l as [|[next x] l]; cbn [add]; [now apply below_cons|].
    apply below_cons in low. destruct (key_compare k next); now apply below_cons.
  Qed.

  Lemma remove_ascends k l : ascend l = true -> ascend (remove k l) = true.
  Proof.
    induction l as [|[first w] l IH]; trivial. intros [low rest]%ascend_cons. cbn [remove].
    destruct (key_eqb k first); trivial. apply ascend_cons; split; auto.
    destruct l as [|[next x] l]; trivial. cbn [remove]. destruct (key_eqb k next); trivial.
    apply below_cons in low. apply ascend_cons in rest as [? _]. eauto using below_trans.
  Qed.

  Lemma find_add j k v l : find j (add k v l) = if key_eqb j k then Some v else find j l.
  Proof.
    induction l as [|[first w] l IH]; trivial. simpl.
    destruct (key_spec k first) as [->|less|more]; simpl; trivial.
    - now destruct (key_eqb j first).
    - rewrite IH. destruct (key_eqb_spec j first), (key_eqb_spec j k); trivial.
      subst. now rewrite key_refl in more.
  Qed.

  Lemma find_remove j k l :
    ascend l = true -> find j (remove k l) = if key_eqb j k then None else find j l.
  Proof.
    induction l as [|[first w] l IH]; [simpl; now destruct (key_eqb j k)|].
    intros [low rest]%ascend_cons. simpl.
    destruct (key_eqb_spec k first); simpl; rewrite ?IH by trivial;
      destruct (key_eqb_spec j first), (key_eqb_spec j k); subst; try congruence.
    now apply find_below.
  Qed.

  Lemma in_find k v l : ascend l = true -> In (k, v) l <-> find k l = Some v.
  Proof.
    induction l as [|[first w] l IH]; [easy|]. intros [low rest]%ascend_cons. simpl.
    rewrite (IH rest). destruct (key_eqb_spec k first) as [->|]; [rewrite find_below by trivial|];
      intuition congruence.
  Qed.

  Lemma length_add k v l :
    ascend l = true -> length (add k v l) = if find k l then length l else S (length l).
  Proof.
    induction l as [|[first w] l IH]; trivial. intros [low rest]%ascend_cons. simpl; unfold key_eqb.
    destruct (key_compare k first) eqn:E; trivial.
    - rewrite find_below; eauto using below_trans.
    - simpl. rewrite IH by trivial. now destruct (find k l).
  Qed.

  Lemma length_remove k l : length l = if find k l then S (length (remove k l)) else length (remove k l).
  Proof.
    induction l as [|[first w] l IH]; trivial. simpl. destruct (key_eqb k first); trivial.
    rewrite IH. now destruct (find k l).
  Qed.

  Lemma same_finds l l' :
    ascend l = true -> ascend l' = true -> (forall k, find k l = find k l') -> l = l'.
  Proof.
    assert (first : forall k v l, find k ((k, v) :: l) = Some v).
    { intros; simpl. now destruct (key_eqb_spec k k). }
    revert l'. induction l as [|[a v] l IH]; intros [|[b w] l'] up up' same; trivial.
    - specialize (same b). now rewrite first in same.
    - specialize (same a). now rewrite first in same.
    - pose proof (same a) as at_a. pose proof (same b) as at_b. rewrite first in at_a, at_b.
      destruct (key_spec a b) as [->|less|more].
      + rewrite first in at_a. apply ascend_cons in up as [], up' as [].
        f_equal; [congruence|]. apply IH; trivial. intros k. specialize (same k). simpl in same.
        destruct (key_eqb_spec k b); trivial. subst. now rewrite !find_below.
      + rewrite find_below in at_a; [easy | trivial | now apply below_cons].
      + rewrite find_below in at_b; [easy | trivial | now apply below_cons].
  Qed.
End Entries.
End Entries.

(** Proofs may take a map apart. The translator refuses a program that does. *)
Module Model.
  Variant t (K : Type) {key : Key K} (V : Type) :=
    Sorted_entries (entries : list (K * V)) (sorted : Entries.ascend entries = true).
  Arguments Sorted_entries {K key V}.
End Model.
Import Model.
Notation t := Model.t.

(** * Operations *)

Section Operations.
  Context {K V : Type} {key : Key K}.
  Implicit Types (k : K) (v : V) (m : t K V).

  Local Definition empty : t K V := Sorted_entries [] eq_refl.

  (** The entries, in the order of their keys. *)
  Local Definition elements m : list (K * V) := let (l, _) := m in l.

  Local Lemma elements_ascend m : Entries.ascend (elements m) = true.
  Proof. now destruct m. Qed.

  Local Definition find k m : option V := Entries.find k (elements m).
  Local Definition add k v m : t K V := Sorted_entries _ (Entries.add_ascends k v _ (elements_ascend m)).
  Local Definition remove k m : t K V := Sorted_entries _ (Entries.remove_ascends k _ (elements_ascend m)).
  Local Definition size m : nat := length (elements m).

  Local Definition mem k m : bool := if find k m then true else false.
  Local Definition keys m : list K := map fst (elements m).

  (** In the order of the keys. *)
  Local Definition fold {A} (f : K -> V -> A -> A) m (start : A) : A :=
    fold_left (fun a '(k, v) => f k v a) (elements m) start.

  (** Of two entries with one key, the later stays. *)
  Local Definition of_list (l : list (K * V)) : t K V := fold_left (fun m '(k, v) => add k v m) l empty.

  (** * Lemmas *)

  Local Lemma find_empty k : find k empty = None.
  Proof. reflexivity. Qed.

  Local Lemma find_add j k v m : find j (add k v m) = if key_eqb j k then Some v else find j m.
  Proof. apply Entries.find_add. Qed.

  Local Lemma find_remove j k m : find j (remove k m) = if key_eqb j k then None else find j m.
  Proof. apply Entries.find_remove, elements_ascend. Qed.

  Local Lemma find_add_same k v m : find k (add k v m) = Some v.
  Proof. rewrite find_add. now destruct (key_eqb_spec k k). Qed.

  Local Lemma find_add_other j k v m : j <> k -> find j (add k v m) = find j m.
  Proof. rewrite find_add. now destruct (key_eqb_spec j k). Qed.

  Local Lemma find_remove_same k m : find k (remove k m) = None.
  Proof. rewrite find_remove. now destruct (key_eqb_spec k k). Qed.

  Local Lemma find_remove_other j k m : j <> k -> find j (remove k m) = find j m.
  Proof. rewrite find_remove. now destruct (key_eqb_spec j k). Qed.

  Local Lemma extensionality m m' : (forall k, find k m = find k m') -> m = m'.
  Proof.
    destruct m as [l up], m' as [l' up']. intros same.
    destruct (Entries.same_finds l l' up up' same). f_equal. apply UIP_dec, bool_dec.
  Qed.

  Local Lemma in_elements k v m : In (k, v) (elements m) <-> find k m = Some v.
  Proof. apply Entries.in_find, elements_ascend. Qed.

  Local Lemma keys_sorted m : StronglySorted (fun a b => key_compare a b = Lt) (keys m).
  Proof.
    apply Sorted_StronglySorted; [exact key_trans|]. destruct m as [l up]; unfold keys; simpl.
    induction l as [|[k v] l IH]; constructor; apply Entries.ascend_cons in up as [low up]; auto.
    destruct l as [|[next w] l]; constructor. now apply Entries.below_cons in low.
  Qed.

  Local Lemma keys_distinct m : NoDup (keys m).
  Proof.
    induction (keys_sorted m) as [|k l _ IH low]; constructor; trivial.
    intros again. apply (proj1 (Forall_forall _ _) low) in again. now rewrite key_refl in again.
  Qed.

  Local Lemma size_elements m : size m = length (elements m).
  Proof. reflexivity. Qed.

  Local Lemma size_empty : size empty = 0.
  Proof. reflexivity. Qed.

  Local Lemma size_add k v m : size (add k v m) = if mem k m then size m else S (size m).
  Proof.
    unfold size, mem, find; simpl. rewrite Entries.length_add by apply elements_ascend.
    now destruct (Entries.find k (elements m)).
  Qed.

  Local Lemma size_remove k m : size (remove k m) = if mem k m then pred (size m) else size m.
  Proof.
    unfold size, mem, find; simpl. rewrite (Entries.length_remove k (elements m)).
    now destruct (Entries.find k (elements m)).
  Qed.

  Local Lemma fold_elements {A} (f : K -> V -> A -> A) m start :
    fold f m start = fold_left (fun a '(k, v) => f k v a) (elements m) start.
  Proof. reflexivity. Qed.

  Local Lemma fold_keeps {A} (P : A -> Prop) (f : K -> V -> A -> A) m start :
    P start -> (forall k v a, find k m = Some v -> P a -> P (f k v a)) -> P (fold f m start).
  Proof.
    intros first step. assert (all := fun k v a inside => step k v a (proj1 (in_elements k v m) inside)).
    unfold fold. revert start first.
    induction (elements m) as [|[k v] l IH]; simpl in *; auto 6.
  Qed.
End Operations.

(* [simpl] would expose the model, to which the lemmas do not apply. *)
Arguments empty : simpl never.
Arguments elements : simpl never.
Arguments find : simpl never.
Arguments add : simpl never.
Arguments remove : simpl never.
Arguments size : simpl never.

(** * Extraction *)

(** A message can hold a map, whose constructor must not be extracted. *)
#[global] Instance known_map K (key : Key K) V (k : Known K) (v : Known V) : Known (t K V) := known.

Extract Inductive Model.t => "%map" ["%Map.Sorted_entries"] "%map.match".

Extract Inlined Constant empty => "%Map.empty".
Extract Inlined Constant elements => "%Map.elements".
Extract Inlined Constant find => "%Map.find".
Extract Inlined Constant add => "%Map.add".
Extract Inlined Constant remove => "%Map.remove".
Extract Inlined Constant size => "%Map.size".
