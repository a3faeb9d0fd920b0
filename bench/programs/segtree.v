(* Range queries and point updates in segment trees, a functor applied to three monoids. *)
(* inputs: 0 3 100 *)
(* size: 34000 *)
(* group: untuned *)
Require Import ZArith Bool List.
Import ListNotations.
Open Scope Z_scope.

Module Type MEASURE.
  Parameter t : Type.
  Parameter zero : t.
  Parameter op : t -> t -> t.
  Parameter inject : Z -> t.
  Parameter report : t -> Z.
End MEASURE.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Module Segments (M : MEASURE).
  Inductive tree := Leaf (v : M.t) | Branch (v : M.t) (l r : tree).
  Definition total (t : tree) := match t with Leaf v | Branch v _ _ => v end.
  Definition branch l r := Branch (M.op (total l) (total r)) l r.

  Fixpoint build (depth : nat) (i : Z) : tree :=
    match depth with
    | O => Leaf (M.inject (i mod 19 - 9))
    | S d => branch (build d (2 * i)) (build d (2 * i + 1))
    end.

  Fixpoint update (t : tree) (width i x : Z) : tree :=
    match t with
    | Leaf _ => Leaf (M.inject x)
    | Branch _ l r =>
        let half := width / 2 in
        if i <? half then branch (update l half i x) r else branch l (update r half (i - half) x)
    end.

  Fixpoint query (t : tree) (width lo hi : Z) : M.t :=
    if (hi <=? 0) || (width <=? lo) then M.zero
    else if (lo <=? 0) && (width <=? hi) then total t
    else match t with
         | Leaf v => v
         | Branch _ l r =>
             let half := width / 2 in M.op (query l half lo hi) (query r half (lo - half) (hi - half))
         end.

  Definition exercise (n : Z) : Z :=
    snd (Z.iter n (fun '(t, seed, h) =>
      let t' := update t 1024 (seed mod 1024) (seed mod 201 - 100) in
      let lo := seed / 1024 mod 1024 in
      (t', next seed, mix h (Z.abs (M.report (query t' 1024 lo (lo + seed mod 300))))))
      (build 10 0, 777, 0)).
End Segments.

Module Sum <: MEASURE.
  Definition t := Z.
  Definition zero := 0.
  Definition op := Z.add.
  Definition inject (x : Z) := x.
  Definition report (x : Z) := x.
End Sum.

Module Least <: MEASURE.
  Definition t := option Z.
  Definition zero : t := None.
  Definition op (a b : t) : t :=
    match a, b with Some x, Some y => Some (Z.min x y) | None, _ => b | _, None => a end.
  Definition inject (x : Z) : t := Some x.
  Definition report (a : t) := match a with Some x => x | None => 0 end.
End Least.

Module BestRun <: MEASURE.
  Record summary := { sum : Z; prefix : Z; suffix : Z; best : Z }.
  Definition t := summary.
  Definition inject x := let p := Z.max x 0 in {| sum := x; prefix := p; suffix := p; best := p |}.
  Definition zero := inject 0.
  Definition op a b :=
    {| sum := sum a + sum b;
       prefix := Z.max (prefix a) (sum a + prefix b);
       suffix := Z.max (suffix b) (sum b + suffix a);
       best := Z.max (Z.max (best a) (best b)) (suffix a + prefix b) |}.
  Definition report := best.
End BestRun.

Module Sums := Segments Sum.
Module Minima := Segments Least.
Module Runs := Segments BestRun.

Definition run (n : Z) : list Z := [Sums.exercise n; Minima.exercise n; Runs.exercise n].
