(** A server with effects, as a pure state machine. docs/server.md is the manual.

    Exporting a [machine] or an [upgrade] makes the module a gen_server, which turns what it receives
    into events and performs the actions that [handle] gives. miniml/prelude/machine.sexp does that. *)

From Coq Require Import ZArith String List.
From Erlang Require Export Process Key.
From Erlang Require GenServer.
From Erlang Require Import Binary.
Import ListNotations.

(** * Processes *)

(** An Erlang pid that can be compared. Proofs and tests may use the number, and programs may not. *)
Inductive process : Set := Numbered_process (number : N).

Definition compare_processes (p q : process) : comparison :=
  let (a) := p in let (b) := q in N.compare a b.

#[global] Instance key_process : Key process.
Proof.
  refine {| key_compare := compare_processes |}.
  - abstract (intros [a] [b]; simpl; rewrite N.compare_eq_iff; split; congruence).
  - intros [a] [b]. apply N.compare_antisym.
  - intros [a] [b] [c]. apply N.lt_trans.
Defined.

#[global] Instance known_process : Known process := known.

(** Who waits for the reply to one call: gen_server's [From]. *)
Inductive caller : Set := Caller (client : process) (tag : term).
Definition client (from : caller) : process := let (p, _) := from in p.

Inductive address : Set := Pid (p : process) | Registered (name : atom) | Remote (name node : atom).

(** * Machines *)

(** Timers and jobs have names, of the machine's own type. *)
Inductive event (Call Cast Message Name Result : Type) :=
| Started
| Called (from : caller) (request : Call)
| Casted (request : Cast)
| Received (message : Message)
| Timeout (timer : Name)
| Exited (p : process) (reason : term)
| Finished (job : Name) (result : Result)
| Failed (job : Name) (reason : term).

Inductive action (Reply Message Name Result : Type) :=
| Answer (to : caller) (reply : Reply)
| Send (to : address) (message : Message)
| Tell (to : address) (message : term)
| StartTimer (timer : Name) (milliseconds : Z)
| CancelTimer (timer : Name)
| Monitor (p : process)
| Demonitor (p : process)
| Run (job : Name) (work : Process Result)
| Stop (reason : term).

Arguments Started {Call Cast Message Name Result}.
Arguments Called {Call Cast Message Name Result}.
Arguments Casted {Call Cast Message Name Result}.
Arguments Received {Call Cast Message Name Result}.
Arguments Timeout {Call Cast Message Name Result}.
Arguments Exited {Call Cast Message Name Result}.
Arguments Finished {Call Cast Message Name Result}.
Arguments Failed {Call Cast Message Name Result}.

Arguments Answer {Reply Message Name Result}.
Arguments Send {Reply Message Name Result}.
Arguments Tell {Reply Message Name Result}.
Arguments StartTimer {Reply Message Name Result}.
Arguments CancelTimer {Reply Message Name Result}.
Arguments Monitor {Reply Message Name Result}.
Arguments Demonitor {Reply Message Name Result}.
Arguments Run {Reply Message Name Result}.
Arguments Stop {Reply Message Name Result}.

(** The reason for stopping that OTP does not report as a crash. *)
Definition normal : term := to_term (atom_of_string "normal").

Record machine (Argument State Call Reply Cast Message Name Result : Type) := Machine {
  initial : Argument -> State;
  (** The file that keeps the state, if the server is to be durable. *)
  storage : Argument -> option binary;
  (** The time is in milliseconds since 1970. *)
  handle : Z -> event Call Cast Message Name Result -> State ->
           State * list (action Reply Message Name Result);
}.

Arguments Machine {Argument State Call Reply Cast Message Name Result}.
Arguments initial {Argument State Call Reply Cast Message Name Result}.
Arguments storage {Argument State Call Reply Cast Message Name Result}.
Arguments handle {Argument State Call Reply Cast Message Name Result}.

(** A later version of a machine, which takes over an [Old] state from the version before.
    A bare [machine] or [GenServer.server] is version 0. *)
Record upgrade (Old Argument State Call Reply Cast Message Name Result : Type) := Upgrade {
  version : positive;
  migrate : Old -> State;
  upgraded : machine Argument State Call Reply Cast Message Name Result;
}.

Arguments Upgrade {Old Argument State Call Reply Cast Message Name Result}.
Arguments version {Old Argument State Call Reply Cast Message Name Result}.
Arguments migrate {Old Argument State Call Reply Cast Message Name Result}.
Arguments upgraded {Old Argument State Call Reply Cast Message Name Result}.

(** * Invariants *)

(** What a machine has done so far, the latest step first. *)
Definition history (Call Reply Cast Message Name Result : Type) : Type :=
  list (Z * event Call Cast Message Name Result * list (action Reply Message Name Result)).

Section Invariants.
  Context {Argument State Call Reply Cast Message Name Result : Type}.
  Notation machine := (machine Argument State Call Reply Cast Message Name Result).
  Notation history := (history Call Reply Cast Message Name Result).

  (** Where any events at any times lead from a first state and its past. *)
  Inductive leads (m : machine) (first_past : history) (first : State) : history -> State -> Prop :=
  | at_first : leads m first_past first first_past first
  | after_event past state now e next actions :
      leads m first_past first past state -> handle m now e state = (next, actions) ->
      leads m first_past first ((now, e, actions) :: past) next.

  (** A durable server that restarts goes on from where it was, so this covers it too. *)
  Definition reaches (m : machine) (argument : Argument) := leads m [] (initial m argument).

  Definition keeps (m : machine) (invariant : history -> State -> Prop) : Prop :=
    forall now e past state next actions,
      invariant past state -> handle m now e state = (next, actions) ->
      invariant ((now, e, actions) :: past) next.

  Theorem always (m : machine) (invariant : history -> State -> Prop) first_past first :
    invariant first_past first -> keeps m invariant ->
    forall past state, leads m first_past first past state -> invariant past state.
  Proof. induction 3; eauto. Qed.

  (** The same for an invariant of the state alone. *)
  Corollary state_always (m : machine) (invariant : State -> Prop) first_past first :
    invariant first ->
    (forall now e state, invariant state -> invariant (fst (handle m now e state))) ->
    forall past state, leads m first_past first past state -> invariant state.
  Proof.
    intros start step. apply (always m (fun _ => invariant)); trivial.
    intros now e _ state next actions holds result. apply (step now e) in holds. now rewrite result in holds.
  Qed.

  (** The states of a server that began as [u], or that [u] took over in a state where [before] held. *)
  Definition reaches_upgraded {Old} (u : upgrade Old Argument State Call Reply Cast Message Name Result)
      (before : history -> Old -> Prop) (argument : Argument) (past : history) (state : State) : Prop :=
    reaches (upgraded u) argument past state \/
    exists old_past old, before old_past old /\ leads (upgraded u) old_past (migrate u old) past state.

  Corollary always_upgraded {Old} u (before : history -> Old -> Prop)
      (invariant : history -> State -> Prop) argument :
    invariant [] (initial (upgraded u) argument) ->
    (forall past old, before past old -> invariant past (migrate u old)) ->
    keeps (upgraded u) invariant ->
    forall past state, reaches_upgraded u before argument past state -> invariant past state.
  Proof.
    intros start migration step past state [run|(old_past & old & held & run)];
      revert run; apply always; auto.
  Qed.
End Invariants.

(** * The simple case *)

Section Servers.
  Context {Argument State Call Reply Cast : Type} (s : GenServer.server Argument State Call Reply Cast).

  Definition of_server (file : Argument -> option binary) :
      machine Argument State Call Reply Cast Empty_set Empty_set Empty_set := {|
    initial := GenServer.init s;
    storage := file;
    handle _ e state :=
      match e with
      | Called from request =>
          let (reply, next) := GenServer.handle_call s request state in (next, [Answer from reply])
      | Casted request => (GenServer.handle_cast s request state, [])
      | _ => (state, [])
      end;
  |}.

  Theorem of_server_reachable file argument past state :
    reaches (of_server file) argument past state -> GenServer.reachable s argument state.
  Proof.
    apply state_always; [constructor|]. intros now [|from request| | | | | |] before reached; simpl; trivial.
    - apply (GenServer.called s _ request) in reached. now destruct (GenServer.handle_call s request before).
    - now constructor.
  Qed.
End Servers.

(** * Extraction *)

(* The prelude's names for these, since its events and actions hold them. *)
Extract Constant term => "%term()".
Extract Constant atom => "%atom()".

Extract Inductive process => "%pid()" ["%Machine.Numbered_process"] "%pid.match".
Extract Inlined Constant compare_processes => "%Machine.compare_processes".
Extract Inductive caller => "%caller" ["%Caller"] "%caller.match".
Extract Inductive address => "%address" ["%Pid" "%Registered" "%Remote"] "%address.match".
Extract Inductive event => "%event"
  ["%Started" "%Called" "%Casted" "%Received" "%Timeout" "%Exited" "%Finished" "%Failed"] "%event.match".
Extract Inductive action => "%action"
  ["%Answer" "%Send" "%Tell" "%StartTimer" "%CancelTimer" "%Monitor" "%Demonitor" "%Run" "%Stop"]
  "%action.match".
Extract Inductive machine => "%machine" ["%Machine"] "%machine.match".
Extract Inductive upgrade => "%upgrade" ["%Upgrade"] "%upgrade.match".
