(* A lock on three nodes. A node holds the lock when two nodes have given it their vote, and each
   node has one vote to give. So two nodes can go on without the third, unless that has a vote of
   theirs: no vote is ever taken back without its owner's word.

   Build it with: coq2beam --proofs Quorum.v Quorum.v lock *)

From Coq Require Import ZArith List Lia.
From Erlang Require Import Binary Cluster.
Import ListNotations.

Inductive member := A | B | C.
#[export] Instance member_key : Key member.
Proof. key_by (fun m => match m with A => 0 | B => 1 | C => 2 end). Defined.

Record config := { me : member; file : binary; at_A : address; at_B : address; at_C : address }.

(* [Lock] is answered once the lock is held, or with [Busy] after a while. *)
Inductive request := Lock | Unlock.
Inductive reply := Locked | Busy | Unlocked.

(* A node numbers its attempts, so that a late message cannot count for a later one. *)
Inductive message :=
| Ask (candidate : member) (attempt : nat)
| Vote (voter candidate : member) (attempt : nat)
| Over (candidate : member) (attempt : nat).

Record state := {
  setup : config;
  given : option (member * nat);  (* who has this node's vote *)
  attempt : nat;
  voters : list member;           (* who has voted for this attempt *)
  waiting : option caller;
}.

Notation event := (event request Empty_set message unit Empty_set).
Notation action := (action reply message unit Empty_set).

Definition holds (s : state) : bool :=
  existsb (fun a => existsb (fun b => negb (key_eqb a b)) (voters s)) (voters s).

Definition tell (s : state) (to : member) (m : message) : action :=
  Send (match to with A => at_A | B => at_B | C => at_C end (setup s)) m.
Definition tell_all (s : state) (m : message) := [tell s A m; tell s B m; tell s C m].
Definition answer (s : state) (r : reply) : list action :=
  match waiting s with Some from => [Answer from r] | None => [] end.

Definition with_vote (s : state) vote := Build_state (setup s) vote (attempt s) (voters s) (waiting s).
Definition with_voters (s : state) all := Build_state (setup s) (given s) (attempt s) all (waiting s).
Definition with_waiting (s : state) from := Build_state (setup s) (given s) (attempt s) (voters s) from.

Definition give_up (s : state) : state * list action :=
  (Build_state (setup s) (given s) (S (attempt s)) [] None,
   tell_all s (Over (me (setup s)) (attempt s)) ++ answer s Busy).

Definition step (e : event) (s : state) : state * list action :=
  let own := me (setup s) in
  match e with
  | Called from Lock =>
      if orb (holds s) (if waiting s then true else false) then (s, [Answer from Busy])
      else (with_waiting s (Some from), StartTimer tt 200 :: tell_all s (Ask own (attempt s)))
  | Called from Unlock => let (next, actions) := give_up s in (next, Answer from Unlocked :: actions)
  | Timeout _ | Started => if waiting s then give_up s else (s, [])
  | Received (Ask candidate n) =>
      (* A vote that is taken is sent again, in case its attempt is over and the news was lost. *)
      let (owner, k) := match given s with Some vote => vote | None => (candidate, n) end in
      (with_vote s (Some (owner, k)), [tell s owner (Vote own owner k)])
  | Received (Vote voter candidate n) =>
      if negb (key_eqb candidate own) then (s, [])
      else if Nat.ltb n (attempt s) then (s, [tell s voter (Over own n)])
      else if andb (Nat.eqb n (attempt s)) (if waiting s then true else false) then
        let next := with_voters s (voter :: voters s) in
        if holds next then (with_waiting next None, answer s Locked) else (next, [])
      else (s, [])
  | Received (Over candidate n) =>
      if key_eqb (given s) (Some (candidate, n)) then (with_vote s None, []) else (s, [])
  | _ => (s, [])
  end.

Definition lock : machine config state request reply Empty_set message unit Empty_set := {|
  initial c := Build_state c None 0 [] None;
  storage c := Some (file c);
  handle _ := step;
|}.

(** * No two nodes hold the lock *)

(* All that the proof needs to know of one step. *)
Record lawful (e : event) (s next : state) (actions : list action) : Prop := {
  same_setup : setup next = setup s;
  attempts_grow : attempt s <= attempt next;
  vote_stays : forall c n, given s = Some (c, n) -> given next = Some (c, n) \/ e = Received (Over c n);
  voters_voted : forall v, In v (voters next) ->
    attempt next = attempt s /\ (In v (voters s) \/ e = Received (Vote v (me (setup s)) (attempt s)));
  sends_truth : forall to m, In (Send to m) actions ->
    match m with
    | Ask _ _ => True
    | Vote v c n => v = me (setup s) /\ given next = Some (c, n)
    | Over c n => c = me (setup s) /\ n < attempt next
    end;
}.

Lemma step_lawful e s next actions : step e s = (next, actions) -> lawful e s next actions.
Proof.
  unfold step, give_up, answer, tell_all, tell.
  destruct e as [|from [|]| |[c n|v c n|c n]| | | |]; cbv zeta;
    repeat match goal with
           | |- context [key_eqb ?a ?b] => destruct (key_eqb_spec a b); cbn [negb]
           | |- context [Nat.ltb ?a ?b] => destruct (Nat.ltb_spec a b)
           | |- context [Nat.eqb ?a ?b] => destruct (Nat.eqb_spec a b); cbn [andb]
           | |- context [holds ?s] => destruct (holds s); cbn [orb]
           | |- context [match waiting s with _ => _ end] => destruct (waiting s)
           | |- context [match given s with _ => _ end] => destruct (given s) as [[]|] eqn:?
           end;
    intros [= <- <-]; subst; constructor; simpl; intros; intuition (try congruence; try lia);
    try (match goal with H : Send _ _ = Send _ _ |- _ => injection H as _ <- end; auto);
    right; congruence.
Qed.

Section Safety.
  Variable configs : member -> config.
  Hypothesis configured : forall node, me (configs node) = node.
  Notation record := (@record member reply message unit Empty_set).

  Record safe (done : record) (nodes : member -> state) : Prop := {
    knows_itself : forall c, me (setup (nodes c)) = c;
    over_is_over : forall c n, was_sent done (Over c n) -> n < attempt (nodes c);
    vote_stands : forall v c n, was_sent done (Vote v c n) -> attempt (nodes c) <= n -> given (nodes v) = Some (c, n);
    voters_sent : forall v c, In v (voters (nodes c)) -> was_sent done (Vote v c (attempt (nodes c)));
  }.

  Lemma always_safe done nodes : cluster_reaches lock configs done nodes -> safe done nodes.
  Proof.
    apply cluster_always; clear done nodes; [|..|discriminate].
    { split; simpl; trivial; try easy; now intros * (? & ? & []). }
    intros done before node now e next actions after [itself over stands voted] possible
      [same grows stays counted truth]%step_lawful [changed others].
    rewrite itself in *.
    assert (either : forall c, c = node /\ after c = next \/ after c = before c).
    { intros c. destruct (key_eqb_spec c node); subst; auto. }
    assert (later : forall c, attempt (before c) <= attempt (after c)).
    { intros c. destruct (either c) as [[-> ->]| ->]; trivial. }
    split.
    - intros c. destruct (either c) as [[-> ->]| ->]; now rewrite ?same.
    - intros c n [[to [-> new]%truth]|old%over]%was_sent_after; [now rewrite changed | specialize (later c); lia].
    - intros v c n [[to [-> new]%truth]|old]%was_sent_after current; [now rewrite changed|].
      specialize (later c). apply stands in old; [|lia].
      destruct (either v) as [[-> ->]| ->]; trivial.
      destruct (stays _ _ old) as [| ->]; trivial. apply over in possible. lia.
    - intros v c inside. apply was_sent_after; right.
      destruct (either c) as [[-> E]|E]; rewrite E in *; auto.
      destruct (counted v inside) as [-> [| ->]]; auto.
  Qed.

  Lemma holds_two s : holds s = true -> exists a b, a <> b /\ In a (voters s) /\ In b (voters s).
  Proof.
    intros (a & ? & (b & ? & differ)%existsb_exists)%existsb_exists. exists a, b.
    now destruct (key_eqb_spec a b).
  Qed.

  Theorem mutual_exclusion done nodes c d :
    cluster_reaches lock configs done nodes -> holds (nodes c) = true -> holds (nodes d) = true -> c = d.
  Proof.
    intros [_ _ stands voted]%always_safe (a & b & ? & Ha & Hb)%holds_two (x & y & ? & Hx & Hy)%holds_two.
    apply voted, stands in Ha, Hb, Hx, Hy; trivial. destruct a, b, x, y; congruence.
  Qed.
End Safety.

(* A client is told [Locked] only by a node that then holds the lock. *)
Theorem locked_means_held e s next actions from :
  step e s = (next, actions) -> In (Answer from Locked) actions -> holds next = true.
Proof.
  unfold step, give_up, answer, tell_all, tell.
  destruct e as [|? [|]| |[c n|v c n|c n]| | | |]; cbv zeta;
    repeat match goal with
           | |- context [if ?test then _ else _] => destruct test eqn:?
           | |- context [match waiting s with _ => _ end] => destruct (waiting s)
           | |- context [match given s with _ => _ end] => destruct (given s) as [[]|]
           end;
    intros [= <- <-] inside; trivial; simpl in inside; intuition discriminate.
Qed.
