(* A part of a map's key that the other parts determine is checked too, though no comparison looks at it. *)
(* build: coq2beam -m m DerivedPartOfMapKey.v known distinct diagonal *)
(* check: true = m:known({'Build_word', 8, 1}), {'EXIT', _} = (catch m:known({'Build_word', 8, foo})), 1 = m:distinct([{'Build_word', 8, 1}, {'Build_word', 8, 1}]), {'EXIT', _} = (catch m:distinct([{'Build_word', 8, 1.0}, {'Build_word', 8, 1}])), true = m:diagonal([{2, 2}]), {'EXIT', _} = (catch m:diagonal([{2, nil}])) *)
From Coq Require Import Arith List.
From Erlang Require Import Map.
Record word := { code : nat; hash : nat; hashed : hash = Nat.modulo code 7 }.
#[export] Instance word_key : Key word.
Proof. apply (key_by code). abstract (intros [a h p] [b i q]; simpl; intros <-; now subst). Defined.
Definition eight := {| code := 8; hash := 1; hashed := eq_refl |}.
Definition known (w : word) := Map.mem w (Map.add eight tt Map.empty).
Definition distinct (l : list word) := Map.size (fold_left (fun m w => Map.add w tt m) l Map.empty).
Definition twin := {p : nat * nat | snd p = fst p}.
#[export] Instance twin_key : Key twin.
Proof.
  apply (key_by (fun t : twin => fst (proj1_sig t))).
  abstract (intros [[a x] p] [[b y] q]; simpl in *; intros <-; now subst).
Defined.
Definition two : twin := exist _ (2, 2) eq_refl.
Definition diagonal (l : list twin) := forallb (fun t => Map.mem t (Map.add two tt Map.empty)) l.
Example coq_says :
  (known eight, distinct (eight :: eight :: nil), diagonal (two :: nil)) = (true, 1, true) := eq_refl.
