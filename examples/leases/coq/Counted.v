(* The next version of the lease service. Its state is of another type, which also counts the calls
   that it has served. It takes over a running server, or its file. *)

From Coq Require Import ZArith List.
From Erlang Require Import Binary Machine.
From Leases Require Import Lease.

Record counted := { table : state; calls : N }.

Definition counting_step (now : Z) (e : event) (s : counted) : counted * list action :=
  let (next, actions) := step now e (table s) in
  ({| table := next; calls := match e with Called _ _ => N.succ (calls s) | _ => calls s end |}, actions).

Definition counting : upgrade state (option binary) counted request reply Empty_set Empty_set binary Empty_set := {|
  version := 1;
  migrate old := {| table := old; calls := 0 |};
  upgraded := {|
    initial _ := {| table := no_leases; calls := 0 |};
    storage file := file;
    handle := counting_step;
  |};
|}.

(* The past includes what the first version granted. *)
Theorem one_live_holder_across_the_upgrade file past s key p q deadline deadline' :
  reaches_upgraded counting (reaches service file) file past s ->
  live past key p deadline -> live past key q deadline' -> p = q.
Proof.
  intros run. apply (one_on_record past (table s)). revert past s run.
  apply (always_upgraded counting _ (fun past s => on_record past (table s))).
  - now intros ? ? ?.
  - apply always_on_record.
  - intros now e past s next actions recorded. simpl. unfold counting_step.
    destruct (step now e (table s)) eqn:result. intros [= <- <-].
    exact (step_keeps _ _ _ _ _ _ recorded result).
Qed.
