(* Finds the least capacity that ships parcels in time, by a bisection written with Program and sigma types. *)
(* inputs: 0 1 5 *)
(* size: 12000 *)
(* group: untuned *)
Require Import ZArith List Lia Program.
Import ListNotations.
Open Scope Z_scope.

Lemma middle lo hi : lo + 1 < hi -> lo < (lo + hi) / 2 < hi.
Proof. intros. Z.div_mod_to_equations. lia. Qed.

Section Bisect.
  Variable P : Z -> Prop.
  Variable decide : forall x, {P x} + {~ P x}.

  Local Obligation Tactic := idtac.

  Program Fixpoint bisect (lo hi : Z) (H : P hi) {measure (Z.to_nat (hi - lo))} : {x | P x} :=
    if Z_lt_dec (lo + 1) hi then
      let mid := (lo + hi) / 2 in
      if decide mid then bisect lo mid _ else bisect mid hi H
    else exist _ hi H.
  Solve All Obligations with
    (intros; first [ assumption
                   | apply measure_wf, Wf_nat.lt_wf
                   | pose proof (middle lo hi); subst mid; lia ]).
End Bisect.

Definition parcel := {w : Z | 0 < w}.

Program Definition weigh (seed : Z) : parcel := 1 + seed mod 500.
Next Obligation. change (0 < 1 + seed mod 500). pose proof (Z.mod_pos_bound seed 500). lia. Qed.

Fixpoint voyages (capacity load : Z) (ps : list parcel) : Z :=
  match ps with
  | [] => 1
  | p :: rest =>
      if Z_le_dec (load + `p) capacity then voyages capacity (load + `p) rest
      else 1 + voyages capacity (`p) rest
  end.

Definition feasible (ps : list parcel) (days capacity : Z) : Prop :=
  Forall (fun p : parcel => `p <= capacity) ps /\ voyages capacity 0 ps <= days.

Definition feasible_dec ps days capacity : {feasible ps days capacity} + {~ feasible ps days capacity}.
Proof.
  refine (if Forall_dec (fun p : parcel => `p <= capacity) (fun p => Z_le_dec (`p) capacity) ps
          then if Z_le_dec (voyages capacity 0 ps) days then left _ else right _
          else right _); unfold feasible; tauto.
Defined.

Definition least_capacity (ps : list parcel) (days : Z) : option {c | feasible ps days c} :=
  let all := fold_left (fun s (p : parcel) => s + `p) ps 0 in
  match feasible_dec ps days all with
  | left H => Some (bisect _ (feasible_dec ps days) 0 all H)
  | right _ => None
  end.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint parcels (count : nat) (seed : Z) : list parcel :=
  match count with O => [] | S c => weigh seed :: parcels c (next seed) end.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     match least_capacity (parcels 40 (next (h + 1))) (h mod 12) with
     | Some c => mix h (`c)
     | None => mix h 1
     end) n].
