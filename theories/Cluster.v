(** Several servers of one machine, on a network that drops, duplicates and reorders.
    docs/server.md is the manual. Nothing here is extracted. *)

From Coq Require Import ZArith List.
From Erlang Require Export Machine.
Import ListNotations.

Section Cluster.
  Context {Node Argument State Call Reply Cast Message Name Result : Type}.
  Context (m : machine Argument State Call Reply Cast Message Name Result).
  Context (argument : Node -> Argument).
  Notation event := (event Call Cast Message Name Result).
  Notation action := (action Reply Message Name Result).

  (** Every action that any node has given, with that node. *)
  Definition record : Type := list (Node * action).

  Definition was_sent (done : record) (message : Message) : Prop :=
    exists sender to, In (sender, Send to message) done.

  (** A message that was sent may arrive any number of times, in any order and at any node, so no
      proof rests on the addresses being right. Every other event may happen at any time. *)
  Definition may_happen (done : record) (e : event) : Prop :=
    match e with Received message => was_sent done message | _ => True end.

  (** [after] is [before], but for the state of one node. *)
  Definition changes (node : Node) (next : State) (before after : Node -> State) : Prop :=
    after node = next /\ forall other, other <> node -> after other = before other.

  Definition by_node (node : Node) (actions : list action) : record := map (pair node) actions.

  (** A durable node that restarts only sees [Started]. Any other loses its state. *)
  Inductive cluster_reaches : record -> (Node -> State) -> Prop :=
  | cluster_starts : cluster_reaches [] (fun node => initial m (argument node))
  | cluster_handles done before node now e next actions after :
      cluster_reaches done before -> may_happen done e ->
      handle m now e (before node) = (next, actions) -> changes node next before after ->
      cluster_reaches (by_node node actions ++ done) after
  | cluster_forgets done before node after :
      cluster_reaches done before -> storage m (argument node) = None ->
      changes node (initial m (argument node)) before after -> cluster_reaches done after.

  Theorem cluster_always (invariant : record -> (Node -> State) -> Prop) :
    invariant [] (fun node => initial m (argument node)) ->
    (forall done before node now e next actions after,
       invariant done before -> may_happen done e ->
       handle m now e (before node) = (next, actions) -> changes node next before after ->
       invariant (by_node node actions ++ done) after) ->
    (forall done before node after,
       storage m (argument node) = None -> invariant done before ->
       changes node (initial m (argument node)) before after -> invariant done after) ->
    forall done states, cluster_reaches done states -> invariant done states.
  Proof. induction 4; eauto. Qed.

  Lemma was_sent_after node actions done message :
    was_sent (by_node node actions ++ done) message <->
    (exists to, In (Send to message) actions) \/ was_sent done message.
  Proof.
    unfold was_sent, by_node. split.
    - intros (sender & to & [(a & [= <- ->] & new)%in_map_iff|old]%in_app_or); eauto.
    - intros [[to new]|(sender & to & old)]; [exists node, to | exists sender, to];
        auto using in_or_app, in_map.
  Qed.

  (** What holds of every run of one server holds of each node. *)
  Theorem cluster_node_reaches (decide : forall a b : Node, {a = b} + {a <> b}) done states :
    cluster_reaches done states -> forall node, exists past, reaches m (argument node) past (states node).
  Proof.
    induction 1 as [|? ? changed ? ? ? ? ? _ IH _ result [own others]|? ? changed ? _ IH _ [own others]];
      intros node; [eexists; constructor|..];
      (destruct (decide node changed) as [->|]; [rewrite own | now rewrite others]).
    - destruct (IH changed) as [past run]. eexists. exact (after_event _ _ _ _ _ _ _ _ _ run result).
    - eexists; constructor.
  Qed.
End Cluster.
