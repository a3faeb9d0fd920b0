(* The application's callbacks and those of its supervisor. The module is called `leases`. *)

From Coq Require Import List.
From Erlang Require Import Binary Process.
Import ListNotations.

Parameter start_supervisor : option binary -> Process term.
Parameter configured_file : Process binary.
Parameter child_spec : option binary -> term.
Extract Constant start_supervisor => "supervisor:start_link({local, leases}, leases, %0)".
Extract Constant configured_file => "application:get_env(leases, file, undefined)".
Extract Constant child_spec => "lease:child_spec(%0)".

Inductive strategy : Set := OneForOne.
Inductive flags := Flags (how : strategy) (restarts seconds : nat).
Inductive tree := Tree (children : flags * list term).
Extract Inductive strategy => "strategy" ["one_for_one"].
Extract Inductive flags => "flags" [""].
Extract Inductive tree => "tree" ["ok"].

Definition start (type arguments : term) : Process term := file <- configured_file ;; start_supervisor (Some file).
Definition stop (state : term) : unit := tt.
Definition init (file : option binary) : tree := Tree (Flags OneForOne 5 10, [child_spec file]).
