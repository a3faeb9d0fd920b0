(* Nearest neighbours in k-d trees, built by Function with a measure, over a record of axis operations. *)
(* inputs: 0 1 2 *)
(* size: 880 *)
(* group: untuned *)
Require Import ZArith List Lia Recdef.
Import ListNotations.
Open Scope Z_scope.

Record point := { x : Z; y : Z; z : Z }.
Inductive axis := X | Y | Z'.
Definition following (a : axis) := match a with X => Y | Y => Z' | Z' => X end.

Record space (P : Type) := { coordinate : axis -> P -> Z; distance : P -> P -> Z }.
Arguments coordinate {P}. Arguments distance {P}.

Lemma filter_shorter {A} (f : A -> bool) l : (length (filter f l) <= length l)%nat.
Proof. induction l as [|a l IH]; simpl; [|destruct (f a); simpl]; lia. Qed.

Section Trees.
  Variable P : Type.
  Variable sp : space P.

  Inductive kd := Tip | Split (a : axis) (p : P) (low high : kd).

  Definition below (a : axis) (p q : P) : bool := coordinate sp a q <? coordinate sp a p.
  Definition not_below (a : axis) (p q : P) : bool := negb (below a p q).

  Function build (a : axis) (ps : list P) {measure length ps} : kd :=
    match ps with
    | [] => Tip
    | p :: rest =>
        Split a p (build (following a) (filter (below a p) rest))
                  (build (following a) (filter (not_below a p) rest))
    end.
  Proof. all: intros; simpl; apply Nat.lt_succ_r, filter_shorter. Defined.

  Definition closer (q p : P) (best : option (P * Z)) : option (P * Z) :=
    let d := distance sp q p in
    match best with
    | Some (_, b) => if d <? b then Some (p, d) else best
    | None => Some (p, d)
    end.

  Fixpoint search (t : kd) (q : P) (best : option (P * Z)) : option (P * Z) :=
    match t with
    | Tip => best
    | Split a p low high =>
        let gap := coordinate sp a q - coordinate sp a p in
        let (near, far) := if gap <? 0 then (search low, search high) else (search high, search low) in
        match near q (closer q p best) with
        | Some (r, d) => if gap * gap <? d then far q (Some (r, d)) else Some (r, d)
        | None => None
        end
    end.
End Trees.

Definition square (k : Z) := k * k.
Definition euclid : space point :=
  {| coordinate a := match a with X => x | Y => y | Z' => z end;
     distance p q := square (x p - x q) + square (y p - y q) + square (z p - z q) |}.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint cloud (count : nat) (seed : Z) : list point :=
  match count with
  | O => []
  | S c => {| x := seed mod 1000; y := seed / 1000 mod 1000; z := seed / 1000000 mod 1000 |}
           :: cloud c (next seed)
  end.

Definition run (n : Z) : list Z :=
  [Z.iter n (fun h =>
     let t := build _ euclid X (cloud 200 (next (h + 1))) in
     fold_left (fun h q => match search _ euclid t q None with Some (p, d) => mix h (x p + d) | None => h end)
       (cloud 100 (next (h + 2))) h) n].
