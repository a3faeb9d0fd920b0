(** Erlang processes, as a monad. docs/erlang.md is the manual.

    A [Process A] is a recipe for effects that ends with an [A]. Building one does nothing, so Coq's
    extraction may copy, share or drop recipes as it does any value. Effects happen when Erlang
    calls an export of this type. To Coq the operations are axioms about which nothing is assumed. *)

From Coq Require Import String.
From Erlang Require Export ExtrErlang Known.

Parameter Process : Type -> Type.

Parameter ret : forall {A : Type}, A -> Process A.
Parameter bind : forall {A B : Type}, Process A -> (A -> Process B) -> Process B.

Declare Scope process_scope.
Delimit Scope process_scope with process.
Open Scope process_scope.

Notation "x <- first ;; rest" := (bind first (fun x => rest))
  (at level 61, first at next level, right associativity) : process_scope.
Notation "' p <- first ;; rest" := (bind first (fun x => match x with p => rest end))
  (at level 61, p pattern, first at next level, right associativity) : process_scope.
Notation "first ;; rest" := (bind first (fun _ => rest))
  (at level 61, right associativity) : process_scope.

(** Recursion that need not end: [loop (fun again state => ...) first]. It takes constant space if
    nothing follows [again]. *)
Parameter loop : forall {S A : Type}, ((S -> Process A) -> S -> Process A) -> S -> Process A.

Definition forever {S A} (step : S -> Process S) : S -> Process A :=
  loop (fun again state => next <- step state ;; again next).

(** * Erlang's values *)

Parameter term atom reference : Set.
(** A process that expects messages of type [A]. *)
Parameter pid : Type -> Set.

Parameter to_term : forall {A : Type}, A -> term.

Local Parameter utf8 : string -> term.
Local Parameter atom_of_utf8 : term -> atom.
Definition atom_of_string (name : string) : atom := atom_of_utf8 (utf8 name).

(** * Messages *)

#[global] Instance known_list A (a : Known A) : Known (list A) := fun e => cons (a e) nil.
#[global] Instance known_option A (a : Known A) : Known (option A) := fun e => Some (a e).
#[global] Instance known_prod A B (a : Known A) (b : Known B) : Known (A * B) := fun e => (a e, b e).
#[global] Instance known_sum A B (a : Known A) (b : Known B) : Known (A + B) := known.
#[global] Instance known_pid A : Known (pid A) := known.
#[global] Instance known_term : Known term := known.
#[global] Instance known_atom : Known atom := known.
#[global] Instance known_reference : Known reference := known.
#[global] Hint Extern 50 (Known _) =>
  let absurd := fresh in
  solve [intro absurd; unshelve econstructor; revert absurd; intros [] | exact known]
  : typeclass_instances.
#[global] Hint Mode Known ! : typeclass_instances.

(** The test for being an [A]. The translator derives it from the type; a function that is
    polymorphic in [A] takes it as an argument, [`{Message A}]. *)
Parameter Message : Type -> Set.
Existing Class Message.
Parameter derived : forall {A : Type}, Known A -> Message A.
#[global] Hint Extern 50 (Message _) => simple apply @derived : typeclass_instances.
#[global] Hint Mode Message ! : typeclass_instances.

Parameter of_term : forall {A : Type} `{Message A}, term -> option A.

Parameter send : forall {A : Type}, pid A -> A -> Process unit.

(** Waits for the oldest message that is an [A], and leaves all others in the mailbox. *)
Parameter receive : forall {A : Type} `{Message A}, Process A.

Local Parameter receive_or : forall {A B : Type} `{Message A}, nat -> (A -> B) -> B -> Process B.
(** The same, giving up after so many milliseconds. *)
Definition receive_timeout {A} `{Message A} (delay : nat) : Process (option A) :=
  receive_or delay Some None.

(** Verlang's form: [match receive_fin delay default with ... end] is Erlang's
    [receive ... after Delay -> Default end]. It is an effect with a pure type, so proofs about code
    that uses it mean nothing. [A] must have a value only so that the axiom is consistent. *)
Class Inhabited (A : Type) : Prop := some_value : inhabited A.
Local Parameter (some_term : term) (some_atom : atom) (some_reference : reference).
Local Parameter some_pid : forall A, pid A.
Local Ltac inhabit depth :=
  lazymatch depth with
  | S ?less =>
      first [ exact some_term | exact some_atom | exact some_reference | apply some_pid
            | assumption | unshelve econstructor; inhabit less ]
  end.
#[global] Hint Extern 50 (Inhabited _) => constructor; solve [inhabit 6] : typeclass_instances.

(** Extraction turns a type with one constructor of one field into that field, and a match on it
    into nothing, which would lose the receive or its default. *)
Class NotJustOneField (A : Type) : Prop := not_just_one_field : True.
(* The fields are the newest hypotheses, down to one of type [Empty_set] that marks their start. *)
Local Ltac clear_proofs :=
  repeat lazymatch goal with H : ?P |- _ => lazymatch type of P with Prop => clear H end end.
Local Ltac one_field :=
  clear_proofs; lazymatch goal with field : _ |- _ => clear field end; clear_proofs;
  lazymatch goal with _ : ?T |- _ => lazymatch T with Empty_set => exact I end end.
#[global] Hint Extern 50 (NotJustOneField ?A) =>
  assert_fails (assert (Empty_set -> A -> True) by (intros ? []; [one_field]));
  exact I : typeclass_instances.

Parameter receive_fin :
  forall {A B : Type} `{Message A} `{Inhabited A} `{NotJustOneField A}, nat -> B -> A.

(** * Processes *)

Parameter self : forall {A : Type}, Process (pid A).
Parameter spawn spawn_link : forall {A : Type}, Process unit -> Process (pid A).
Parameter exit : forall {A : Type}, term -> Process A.
Parameter sleep : nat -> Process unit.

(** When the process ends, the caller gets a [down]. *)
Parameter monitor : forall {A : Type}, pid A -> Process reference.
(** Also removes that message, if it has come. *)
Parameter demonitor : reference -> Process unit.
Inductive down := Down (ref : reference) (kind : atom) (object reason : term).

Local Parameter register_atom : forall {A : Type}, atom -> pid A -> Process unit.
Local Parameter unregister_atom : atom -> Process unit.
Local Parameter whereis_atom : atom -> Process term.

Definition register {A} (name : string) (p : pid A) := register_atom (atom_of_string name) p.
Definition unregister (name : string) := unregister_atom (atom_of_string name).
Definition whereis {A} (name : string) : Process (option (pid A)) :=
  found <- whereis_atom (atom_of_string name) ;; ret (of_term found).

(** * Extraction *)

(* Coq's optimiser would remove a match whose branches agree, and with it a [receive_fin]. A finer
   [Extraction Flag] does not last beyond the next [End]. *)
Global Unset Extraction Optimize.

Extract Constant Process "'a" => "%process".
Extract Constant Message "'a" => "%message".
Extract Constant pid "'a" => "erlang:pid()".
Extract Constant term => "erlang:term()".
Extract Constant atom => "erlang:atom()".
Extract Constant reference => "erlang:reference()".
Extract Inductive down => "down" ["'DOWN'"].

Extract Inlined Constant ret => "%Process.ret".
Extract Inlined Constant bind => "%Process.bind".
Extract Inlined Constant loop => "%Process.loop".
Extract Inlined Constant to_term => "%Process.to_term".
Extract Inlined Constant of_term => "%Process.of_term".
Extract Inlined Constant derived => "%Process.derived".
Extract Inlined Constant receive => "%Process.receive".
Extract Inlined Constant receive_or => "%Process.receive_or".
Extract Inlined Constant receive_fin => "%Process.receive_fin".
Extract Inlined Constant utf8 => "%Process.utf8".

(* Templates, so that a user's own directive for the same function stays apart from these. *)
Extract Inlined Constant atom_of_utf8 => "erlang:binary_to_atom(%0, utf8)".
Extract Inlined Constant send => "erlang:'!'(%0, %1)".
Extract Inlined Constant self => "erlang:self()".
Extract Inlined Constant spawn => "erlang:spawn(%0)".
Extract Inlined Constant spawn_link => "erlang:spawn_link(%0)".
Extract Inlined Constant exit => "erlang:exit(%0)".
Extract Inlined Constant sleep => "timer:sleep(%0)".
Extract Inlined Constant monitor => "erlang:monitor(process, %0)".
Extract Inlined Constant demonitor => "erlang:demonitor(%0, [flush])".
Extract Inlined Constant register_atom => "erlang:register(%0, %1)".
Extract Inlined Constant unregister_atom => "erlang:unregister(%0)".
Extract Inlined Constant whereis_atom => "erlang:whereis(%0)".
