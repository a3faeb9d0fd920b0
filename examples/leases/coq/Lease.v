(* A lease service. A process holds a key until it releases it, its time runs out, or it ends.
   The start argument is the file that keeps the leases, if any. *)

From Coq Require Import ZArith List Lia.
From Erlang Require Import Binary Map Machine.
Import ListNotations.
Open Scope Z_scope.

Inductive request := Acquire (key : binary) (milliseconds : Z) | Release (key : binary) | Holder (key : binary).
Inductive reply := Granted (until : Z) | Busy | Released | Held (holder : process) | Free.

Record lease := { holder : process; until : Z }.
Record state := {
  leases : Map.t binary lease;
  owned : Map.t process (Map.t binary unit);  (* finds the leases of a process that has ended *)
}.

(* Each lease has a timer, named by its key. *)
Notation event := (event request Empty_set Empty_set binary Empty_set).
Notation action := (action reply Empty_set binary Empty_set).
Notation history := (history request reply Empty_set Empty_set binary Empty_set).

Definition keys_of (p : process) (s : state) :=
  match Map.find p (owned s) with Some keys => keys | None => Map.empty end.

Definition take (key : binary) (l : lease) (s : state) : state := {|
  leases := Map.add key l (leases s);
  owned := Map.add (holder l) (Map.add key tt (keys_of (holder l) s)) (owned s);
|}.

Definition drop (key : binary) (p : process) (s : state) : state := {|
  leases := Map.remove key (leases s);
  owned := Map.add p (Map.remove key (keys_of p s)) (owned s);
|}.

Definition held_by (p : process) (key : binary) (s : state) : bool :=
  match Map.find key (leases s) with Some l => key_eqb (holder l) p | None => false end.

Definition grant now from key milliseconds s : state * list action :=
  (take key {| holder := client from; until := now + milliseconds |} s,
   let actions := [StartTimer key milliseconds; Answer from (Granted (now + milliseconds))] in
   if Map.mem (client from) (owned s) then actions else Monitor (client from) :: actions).

Definition step (now : Z) (e : event) (s : state) : state * list action :=
  match e with
  | Called from (Acquire key milliseconds) =>
      match Map.find key (leases s) with
      | None => grant now from key milliseconds s
      | Some l =>
          if orb (key_eqb (holder l) (client from)) (until l <=? now)
          then grant now from key milliseconds (drop key (holder l) s)
          else (s, [Answer from Busy])
      end
  | Called from (Release key) =>
      if held_by (client from) key s then (drop key (client from) s, [CancelTimer key; Answer from Released])
      else (s, [Answer from Released])
  | Called from (Holder key) =>
      (s, [Answer from match Map.find key (leases s) with
                       | Some l => if until l <=? now then Free else Held (holder l)
                       | None => Free
                       end])
  | Timeout key =>
      match Map.find key (leases s) with
      | Some l => if until l <=? now then (drop key (holder l) s, []) else (s, [StartTimer key (until l - now)])
      | None => (s, [])
      end
  | Exited p _ =>
      ({| leases := Map.fold (fun key _ left => if held_by p key s then Map.remove key left else left)
                      (keys_of p s) (leases s);
          owned := Map.remove p (owned s) |}, [])
  | Started => (* after a restart, the state is back but the timers and monitors are not *)
      (s, map Monitor (Map.keys (owned s)) ++
          map (fun '(key, l) => StartTimer key (until l - now)) (Map.elements (leases s)))
  | _ => (s, [])
  end.

Definition no_leases : state := {| leases := Map.empty; owned := Map.empty |}.

Definition service : machine (option binary) state request reply Empty_set Empty_set binary Empty_set := {|
  initial _ := no_leases;
  storage file := file;
  handle := step;
|}.

(** * No key has two live holders

    Who is a live holder is defined by what the clients were told, and not by the state. *)

Definition gives_up (e : event) (key : binary) (p : process) : Prop :=
  match e with
  | Called from (Release k) | Called from (Acquire k _) => k = key /\ client from = p
  | Exited q _ => q = p
  | _ => False
  end.

(* [p] was granted [key] until [deadline]. Since then the clock has not shown that time, and [p] has
   not ended, released the key or asked for it anew. *)
Fixpoint live (past : history) (key : binary) (p : process) (deadline : Z) : Prop :=
  match past with
  | [] => False
  | (now, e, actions) :: earlier =>
      (exists from milliseconds,
         e = Called from (Acquire key milliseconds) /\ client from = p /\ In (Answer from (Granted deadline)) actions)
      \/ live earlier key p deadline /\ now < deadline /\ ~ gives_up e key p
  end.

Definition on_record (past : history) (s : state) : Prop :=
  forall key p deadline,
    live past key p deadline -> Map.find key (leases s) = Some {| holder := p; until := deadline |}.

Lemma step_keeps : keeps service on_record.
Proof.
  intros now e past s next actions recorded result key p deadline
    [(from & milliseconds & -> & <- & granted) | (found%recorded & early & kept)]; simpl in result.
  - unfold grant in result.
    destruct (Map.find key (leases s)); [destruct (orb _ _)|]; injection result as <- <-;
      try destruct (Map.mem _ _); simpl in *; rewrite ?Map.find_add_same; intuition congruence.
  - assert (unexpired : (deadline <=? now) = false) by lia.
    destruct e as [|from [k milliseconds|k|k]| | |k|q reason| |]; simpl in *; unfold grant, held_by in result;
      try (now injection result as <- _).
    + destruct (key_eqb_spec key k) as [<-|other].
      * rewrite found in result. cbn [holder until] in result. rewrite unexpired in result.
        destruct (key_eqb_spec p (client from)); [now destruct kept | now injection result as <- _].
      * destruct (Map.find k (leases s)); [destruct (orb _ _)|]; injection result as <- _;
          simpl; now rewrite ?Map.find_add_other, ?Map.find_remove_other.
    + destruct (key_eqb_spec key k) as [<-|other].
      * rewrite found in result. cbn [holder] in result.
        destruct (key_eqb_spec p (client from)); [now destruct kept | now injection result as <- _].
      * destruct (Map.find k (leases s)); [destruct (key_eqb _ _)|]; injection result as <- _;
          simpl; now rewrite ?Map.find_remove_other.
    + destruct (key_eqb_spec key k) as [<-|other].
      * rewrite found in result. cbn [until] in result. rewrite unexpired in result. now injection result as <- _.
      * destruct (Map.find k (leases s)); [destruct (_ <=? now) in result|]; injection result as <- _;
          simpl; now rewrite ?Map.find_remove_other.
    + injection result as <- _. cbn [leases]. apply Map.fold_keeps; trivial. intros k _ left _ still.
      destruct (key_eqb_spec key k) as [<-|other].
      * rewrite found. cbn [holder]. destruct (key_eqb_spec p q); congruence.
      * destruct (Map.find k (leases s)); [destruct (key_eqb _ _)|]; now rewrite ?Map.find_remove_other.
Qed.

Lemma always_on_record file past s : reaches service file past s -> on_record past s.
Proof. apply always; [now intros key p deadline | exact step_keeps]. Qed.

Lemma one_on_record past s key p q deadline deadline' :
  on_record past s -> live past key p deadline -> live past key q deadline' -> p = q.
Proof. intros recorded first%recorded second%recorded. congruence. Qed.

Theorem one_live_holder file past s key p q deadline deadline' :
  reaches service file past s -> live past key p deadline -> live past key q deadline' -> p = q.
Proof. intros run%always_on_record. now apply (one_on_record past s). Qed.
