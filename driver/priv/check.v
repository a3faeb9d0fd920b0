(* Coq's side of coq2beam --check: it completes an input with proofs, evaluates the call, and
   compares the value with Erlang's. The tactics answer by printing a word that starts with @. *)

From Coq Require Import BinNums BinPos BinNat BinInt PeanoNat Ascii String List.
From Coq Require Import Lia ZifyBool PrimInt63 PrimFloat.
Import ListNotations.
Close Scope float_scope.
Set Printing Depth 1000.
Set Default Goal Selector "1".
Unset Asymmetric Patterns.
Unset Lia Cache.
(* A part of a result gets a name, and vm_compute may have left it in a form that looks unguarded. *)
Unset Guard Checking.

(** * Proofs inside inputs *)

(* A proof that is still to be found. `owner` identifies the generated value that needs it. *)
Definition obligation (owner : N) (P : Type) := P.
Definition proof {owner : N} {P : Type} {p : obligation owner P} : P := p.

(* What a type, a family of types or a predicate is taken to be. To Erlang each is a number. *)
Ltac coq2beam_default :=
  first [ exact (fun n => Init.Nat.even n = true) | exact le
        | repeat (hnf; lazymatch goal with |- forall _, _ => intro end);
          first [exact nat | exact True] ].

Ltac coq2beam_erased owner :=
  lazymatch goal with
  | |- ?T =>
      tryif (assert_fails (has_evar T); coq2beam_is_arity T) then coq2beam_default
      else refine (@proof owner _ _)
  end.

(* Splits the hypothesis H into cases, and closes those that computation refutes. *)
Ltac coq2beam_analyse H :=
  hnf in H;
  lazymatch type of H with
  | False => destruct H
  | _ = _ => vm_compute in H; first [discriminate H | try subst]
  | _ <= _ => try (apply Nat.leb_le in H; vm_compute in H; discriminate H)
  | _ \/ _ => destruct H as [H | H]; coq2beam_analyse H
  | _ /\ _ => let G := fresh in destruct H as [G H]; coq2beam_analyse G; coq2beam_analyse H
  | _ => try solve [inversion H]
  end.

(* Proves a statement about known values, if computing and applying constructors can. *)
Ltac coq2beam_by_computation depth :=
  lazymatch depth with
  | S ?less =>
      hnf;
      lazymatch goal with
      | |- _ = _ => vm_compute; exact eq_refl
      | |- _ <= _ => apply Nat.leb_le; vm_compute; exact eq_refl
      | |- False => match goal with H : _ -> _ |- _ => apply H; clear H; coq2beam_by_computation less end
      | |- forall _, _ =>
          let H := fresh in intro H; coq2beam_analyse H; coq2beam_by_computation less
      | _ => once solve [constructor; coq2beam_by_computation less]
      end
  end.

(* Inside a generated function the arguments are unknown, but the outcome of its test is known. *)
Definition equal {A} (a b : A) {same : {a = b} + {a <> b}} := if same then true else false.

Ltac coq2beam_by_reasoning :=
  try match goal with H : @equal _ _ _ ?same = _ |- _ => destruct same; try discriminate H end;
  first [assumption | congruence | lia | hnf; intros; first [congruence | lia]].

(* After a precondition has failed there is nothing to repair, and so no use in going on. *)
Ltac coq2beam_fill :=
  lazymatch goal with
  | |- obligation ?owner ?P =>
      change P;
      first [ assert_fails (idtac; coq2beam_is_logical P); coq2beam_default
            | solve [coq2beam_by_computation 100]
            | lazymatch goal with _ : _ |- _ => solve [coq2beam_by_reasoning] end
            | idtac "@unproved" owner; assert_fails (constr_eq owner N0) ]
  end.

(** * Booleans and deciders inside inputs *)

(* Erlang's true and false may stand for a bool or for a sumbool. *)
Ltac coq2beam_truth owner b :=
  first [ exact b
        | lazymatch b with
          | true => refine (left (@proof owner _ _))
          | false => refine (right (@proof owner _ _))
          end ].

(* `if`, with branches that may prove something of the test. Where T is a class, `given` keeps Coq from
   putting an instance in the place of a branch. *)
Definition given (P : Prop) (T : Type) := P -> T.
Definition decide {T} (test : bool) {yes : given (test = true) T} {no : given (test = false) T} : T :=
  (if test as b return test = b -> T then yes else no) eq_refl.
Arguments decide {T} & test {yes no}.

Ltac coq2beam_equal a b :=
  let A := type of a in
  try (is_evar A; unify A nat);
  refine (@equal A a b _);
  do 8 try first [apply Nat.eq_dec | apply Z.eq_dec | apply string_dec | decide equality];
  fail.

(** * Calls *)

(* Gives the call with all its holes filled. Types come first, since proofs are about them. *)
Ltac coq2beam_complete call :=
  unshelve (let term := open_constr:(call) in exact_no_check term);
  [> lazymatch goal with |- obligation _ _ => idtac | _ => try coq2beam_default end ..];
  coq2beam_fill; fail.

Ltac coq2beam_evaluate name := let value := eval vm_compute in name in exact I.

Ltac coq2beam_show name := let call := eval red in name in idtac "@call" call; exact I.

(* The same for a call of the user's definition d, which is shown as the call that d makes. *)
Ltac coq2beam_with_values call :=
  lazymatch call with
  | ?f ?x =>
      let g := coq2beam_with_values f in
      let T := type of x in
      lazymatch eval hnf in T with
      | forall _, _ => constr:(g x)
      | _ => match x with _ => let v := eval vm_compute in x in constr:(g v) | _ => constr:(g x) end
      end
  | _ => call
  end.

Ltac coq2beam_show_supplied name d :=
  let call := eval cbv beta zeta delta [name d] in name in
  let computed := coq2beam_with_values call in
  idtac "@call" computed; exact I.

(* Prints which root a term calls. The driver fills this in. *)
Ltac coq2beam_root_of term := idtac.

(** * Results *)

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

(* Where the dump does not tell a value's Coq type, what Erlang has is written beside a hole, which
   the comparison fills with what Coq has. That is so for a truth value, which may be a sumbool, and
   behind a cast, where only a nat can be compared. *)
Definition truth (erlang : bool) {T : Type} (coq : T) := coq.
Definition behind_cast (erlang : option nat) {T : Type} (coq : T) := coq.

Ltac coq2beam_holes_agree result :=
  assert_fails (
    idtac;
    match result with
    | context [truth ?erlang ?coq] =>
        lazymatch constr:((erlang, coq)) with
        | (true, true) => fail | (true, left _) => fail
        | (false, false) => fail | (false, right _) => fail
        | _ => idtac
        end
    | context [@behind_cast ?erlang ?T ?coq] =>
        tryif unify T nat then assert_fails (unify erlang (@Some nat coq))
        else (idtac "@hidden"; fail)
    end).

(* For printing: v without the code of its functions and streams. *)
Definition code {T : Type} {hidden : T} := hidden.

Ltac coq2beam_abridge v :=
  lazymatch v with
  | S _ => v
  | ?f ?x => let g := coq2beam_abridge f in let y := coq2beam_abridge x in constr:(g y)
  | fun x => _ => constr:(@code _ v)
  | _ => match v with
         | _ => let _ := match v with _ => first [is_fix v | is_cofix v] end in constr:(@code _ v)
         | _ => v
         end
  end.

(* `expected` is Erlang's result, with a hole for each proof, type, function and stream. *)
Ltac coq2beam_compare name expected :=
  let value := eval vm_compute in name in
  let T := type of value in
  tryif assert_succeeds (
    idtac;
    let expected := open_constr:(expected : T) in
    let normal := eval vm_compute in expected in
    unify value normal;
    coq2beam_holes_agree expected)
  then idtac "@agrees"
  else tryif coq2beam_is_computed value then (let short := coq2beam_abridge value in idtac "@differs" short)
  else idtac "@stuck" value;
  exact I.

(** * Servers *)

Inductive messages (Call Cast : Type) :=
| stop
| call (request : Call) (rest : messages Call Cast)
| cast (request : Cast) (rest : messages Call Cast).
Arguments stop {Call Cast}.
Arguments call {Call Cast}.
Arguments cast {Call Cast}.

Inductive replies (Reply State : Type) :=
| state (last : State)
| reply (answer : Reply) (rest : replies Reply State).
Arguments state {Reply State}.
Arguments reply {Reply State}.

Fixpoint serve {State Call Reply Cast} (on_call : Call -> State -> Reply * State)
    (on_cast : Cast -> State -> State) (now : State) (queue : messages Call Cast) :=
  match queue with
  | stop => state now
  | call request rest =>
      let (answer, next) := on_call request now in reply answer (serve on_call on_cast next rest)
  | cast request rest => serve on_call on_cast (on_cast request now) rest
  end.
