(* Types inside sealed modules: copies of others, coinductive ones and their inductive namesakes. *)
Require Import Extraction List.
Class Monad (m : Type -> Type) :=
  { ret : forall {A}, A -> m A; bind : forall {A B}, m A -> (A -> m B) -> m B }.
#[global] Instance option_monad : Monad option :=
  { ret A x := Some x; bind A B x f := match x with Some a => f a | None => None end }.

Module Base. Inductive verdict := Refuse | Accept | Defer. End Base.
Extract Inductive Base.verdict => "verdict" ["error" "ok" "later"].
Module Type RUN. Parameter run : nat -> option nat. End RUN.
Module Type ANY. End ANY.

Module Included : RUN.
  Include Base.
  Definition judge n : option verdict := ret match n with 0 => Accept | _ => Refuse end.
  Definition run n : option nat :=
    bind (judge n) (fun v => ret match v with Base.Refuse => 0 | _ => 1 end).
End Included.

Module Aliased : RUN.
  Module D := Datatypes.
  Definition twice n : option (D.list D.nat) := ret (D.cons n (D.cons (D.S n) D.nil)).
  Definition run n : option nat := bind (twice n) (fun l : list nat => ret (list_sum l)).
End Aliased.

Module Counter (X : ANY).
  CoInductive val := Next (n : nat) (later : val).
  CoFixpoint from n := Next n (from (S n)).
End Counter.
Module Applied : RUN.
  Module C := Counter Base.
  Definition run n := match C.from n with C.Next _ (C.Next m _) => Some m end.
End Applied.
Module Twin : RUN.
  Inductive val := Stop | Next (n : nat) (later : val).
  Definition run n := match (if Nat.eqb n 0 then Stop else Next n Stop) with Next m _ => Some m | Stop => None end.
End Twin.

Definition all n := (Included.run n, Aliased.run n, Applied.run n, Twin.run n).
