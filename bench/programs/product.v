(* Explores the product of two automata with functors over the user's own ordered types and MSet. *)
(* inputs: 0 1 3 *)
(* size: 20 *)
(* group: more *)
Require Import ZArith Arith List Orders OrdersEx MSetAVL MSetRBT.
Import ListNotations.

Module State <: UsualOrderedTypeFull.
  Include Nat.
End State.
Module Key := N.

Module Type SYSTEM.
  Declare Module S : OrderedType.
  Parameter successors : Z -> S.t -> list S.t.
End SYSTEM.

Module Type LABELLED.
  Declare Module S : OrderedType.
  Parameter step : Z -> nat -> S.t -> S.t.
End LABELLED.

Module Product (A B : LABELLED) <: SYSTEM.
  Module S := PairOrderedType A.S B.S.
  Definition successors (seed : Z) (s : S.t) : list S.t :=
    map (fun a => (A.step seed a (fst s), B.step seed a (snd s))) (seq 0 3).
End Product.

Module Reach (M : SYSTEM).
  Module Seen := MSetAVL.Make M.S.
  Fixpoint search (fuel : nat) (seed : Z) (todo : list M.S.t) (seen : Seen.t) : Seen.t :=
    match fuel, todo with
    | O, _ | _, [] => seen
    | S k, s :: rest =>
        if Seen.mem s seen then search k seed rest seen
        else search k seed (M.successors seed s ++ rest) (Seen.add s seen)
    end.
  Definition reachable (seed : Z) (s : M.S.t) : Seen.t := search (Z.to_nat 100000) seed [s] Seen.empty.
End Reach.

Module Counter <: LABELLED.
  Module S := State.
  Definition step (seed : Z) (a : nat) (s : S.t) : S.t := (s * (a + 2) + Z.to_nat (seed mod 7) + a) mod 101.
End Counter.

Module Register <: LABELLED.
  Module S := Key.
  Definition step (seed : Z) (a : nat) (s : S.t) : S.t :=
    ((s * s + N.of_nat a * 5 + Z.to_N (seed mod 11)) mod 67)%N.
End Register.

Module Both := Product Counter Register.
Module R := Reach Both.
Module Keys := MSetRBT.Make Key.

Open Scope Z_scope.
Definition next (seed : Z) : Z := (seed * 48271) mod 2147483647.

Fixpoint trials (count : nat) (seed total : Z) (keys : Keys.t) : list Z :=
  match count with
  | O => [total; Z.of_nat (Keys.cardinal keys); Keys.fold (fun k h => (h * 31 + Z.of_N k) mod 1000003) keys 0]
  | S k =>
      let seen := R.reachable seed (0%nat, 0%N) in
      trials k (next seed) (total + Z.of_nat (R.Seen.cardinal seen))
             (R.Seen.fold (fun s ks => Keys.add (N.of_nat (fst s) * snd s)%N ks) seen keys)
  end.

Definition run (n : Z) : list Z := trials (Z.to_nat n) (next (n + 12345)) 0 Keys.empty.
