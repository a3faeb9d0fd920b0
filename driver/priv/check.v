(* What coq2beam --check needs in Coq: literals to write values with, and the comparison. *)

From Coq Require Import BinNums BinPos BinNat BinInt Ascii String List PrimInt63 PrimFloat.
Import ListNotations.
Close Scope float_scope.
Set Printing Depth 1000.

Ltac coq2beam_evaluate call := let value := eval vm_compute in call in exact I.

Ltac coq2beam_show call := idtac "@call" call; exact I.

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

(* Erlang's true and false may stand for a bool or for a sumbool. So in a result they are written
   beside a hole, which the comparison fills with what Coq has there. *)
Definition coq2beam_truth (erlang : bool) {T : Type} (coq : T) := coq.

Ltac coq2beam_truths_agree result :=
  assert_fails (
    idtac;
    match result with
    | context [coq2beam_truth ?erlang ?coq] =>
        lazymatch constr:((erlang, coq)) with
        | (true, true) => fail | (true, left _) => fail
        | (false, false) => fail | (false, right _) => fail
        | _ => idtac
        end
    end).

(* `expected` is Erlang's result, with a hole for each proof and type. *)
Ltac coq2beam_compare call expected :=
  let value := eval vm_compute in call in
  let T := type of value in
  tryif assert_succeeds (
    idtac;
    let expected := open_constr:(expected : T) in
    let normal := eval vm_compute in expected in
    unify value normal;
    coq2beam_truths_agree expected)
  then idtac "@agrees"
  else tryif coq2beam_is_computed value then idtac "@differs" value
  else idtac "@stuck" value;
  exact I.
