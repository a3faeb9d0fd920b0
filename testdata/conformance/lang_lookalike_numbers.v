(* Types with the constructors of Coq's numbers and characters, but other fields. *)
(* inputs: 0 1 -1 6 *)
From Coq Require Import ZArith List.
Import ListNotations.

Module Flag.
  Inductive t := O | S (b : bool).
  Definition of_Z (z : Z) := if Z.eqb z 0 then O else S (Z.odd z).
  Definition value t := match t with O => 5 | S true => 6 | S false => 7 end%Z.
End Flag.

Module Count.
  Inductive t := O | S (z : Z).
  Definition wrap z := S z.
  Definition value t := match t with O => 100 | S z => z end%Z.
End Count.

Module Signed.
  Inductive t A := Z0 | Zpos (a : A) | Zneg (a : A).
  Definition opp {A} (t : t A) := match t with Z0 _ => Z0 A | Zpos _ a => Zneg A a | Zneg _ a => Zpos A a end.
  Definition value {A} (f : A -> Z) t := match t with Z0 _ => 9 | Zpos _ a => f a | Zneg _ a => 1000 + f a end%Z.
End Signed.

Module Row.
  Inductive ascii := Ascii (a b c d e f g h : Z).
  Definition value r := match r with Ascii a _ c _ _ _ _ h => a + 10 * c + 100 * h end%Z.
End Row.

Module Endless.
  CoInductive nat := O | S (n : nat).
  CoFixpoint infinity := S infinity.
  Fixpoint depth (fuel : Datatypes.nat) (n : nat) : Z :=
    match fuel, n with Datatypes.S k, S m => 1 + depth k m | _, _ => 0 end%Z.
End Endless.

Definition run (z : Z) : list Z :=
  [Flag.value (Flag.of_Z z); Count.value (Count.wrap z); Count.value (Count.wrap (z - 1)); Count.value Count.O;
   Signed.value Z.b2z (Signed.opp (Signed.Zpos _ (Z.odd z))); Signed.value id (Signed.opp (Signed.Zneg _ z));
   Signed.value Zpos (Signed.opp (Signed.Zpos _ (Z.to_pos z))); Row.value (Row.Ascii z 0 1 0 0 0 0 (z * z));
   Endless.depth (Z.to_nat z + 2) Endless.infinity; Z.of_nat (Z.abs_nat z * 3)]%Z.
