(** A pure state machine as an OTP gen_server. docs/server.md is the manual.

    Exporting a value of type [server] makes the module a callback module, which checks each
    message against [Call] or [Cast] before a handler sees it. *)

From Erlang Require Export ExtrErlang.

Record server (Argument State Call Reply Cast : Type) := Server {
  init : Argument -> State;
  handle_call : Call -> State -> Reply * State;
  handle_cast : Cast -> State -> State;
}.

Arguments Server {Argument State Call Reply Cast}.
Arguments init {Argument State Call Reply Cast}.
Arguments handle_call {Argument State Call Reply Cast}.
Arguments handle_cast {Argument State Call Reply Cast}.

Section Invariants.
  Context {Argument State Call Reply Cast : Type} (s : server Argument State Call Reply Cast).

  (** The states of a server that was started with [argument]. *)
  Inductive reachable (argument : Argument) : State -> Prop :=
  | started : reachable argument (init s argument)
  | called request state :
      reachable argument state -> reachable argument (snd (handle_call s request state))
  | was_cast request state :
      reachable argument state -> reachable argument (handle_cast s request state).

  Theorem invariant_holds (invariant : State -> Prop) argument :
    invariant (init s argument) ->
    (forall request state, invariant state -> invariant (snd (handle_call s request state))) ->
    (forall request state, invariant state -> invariant (handle_cast s request state)) ->
    forall state, reachable argument state -> invariant state.
  Proof. induction 4; auto. Qed.
End Invariants.

Extract Inductive server => "%server" ["%Server"] "%server.match".
