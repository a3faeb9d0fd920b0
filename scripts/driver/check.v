(* What coq2beam --check needs in Coq: literals to write values with, and the comparison. *)

From Coq Require Import BinNums BinPos BinNat BinInt Ascii String List PrimInt63 PrimFloat.
Import ListNotations.
Close Scope float_scope.
Set Printing Depth 1000.

(* Native true and false are those of bool or of sumbool, whichever type is expected. *)
Notation coq2beam_true := (ltac:(first [exact true | left; shelve])) (only parsing).
Notation coq2beam_false := (ltac:(first [exact false | right; shelve])) (only parsing).

Ltac coq2beam_evaluate call := let value := eval vm_compute in call in exact I.

(* Fails if an axiom or an opaque proof has kept v from computing, where that is not erased. *)
Ltac coq2beam_is_computed v :=
  first [
    lazymatch v with
    | ?f ?x => coq2beam_is_computed f; coq2beam_is_computed x
    | match _ with _ => _ end => fail
    | _ => assert_fails (first [is_const v | is_fix v])
    end
  | let T := type of v in first [coq2beam_is_logical T | coq2beam_is_arity T]
  ].

(* `expected` has a hole for each proof and type. *)
Ltac coq2beam_compare call expected :=
  let value := eval vm_compute in call in
  let T := type of value in
  tryif assert_succeeds (
    let expected := open_constr:(expected : T) in
    let expected := eval vm_compute in expected in
    unify value expected)
  then idtac "@agrees"
  else tryif coq2beam_is_computed value then idtac "@differs" value
  else idtac "@stuck" value;
  exact I.

Ltac coq2beam_show call := idtac "@call" call; exact I.
