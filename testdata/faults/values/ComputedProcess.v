(* An export runs a Process whose type is computed, by a bundled monad or by a match. *)
(* build: coq2beam -m m ComputedProcess.v bundled answer *)
(* check: 3 = m:bundled(3), 2 = m:answer('Act'), 1 = m:answer('Get') *)
From Erlang Require Import Process.
Record monad := { M :> Type -> Type; mret : forall A, A -> M A }.
Definition pm : monad := {| M := Process; mret := @ret |}.
Definition bundled (n : nat) : pm nat := mret pm _ n.
Inductive req := Get | Act.
Definition resp r : Type := match r with Get => nat | Act => Process nat end.
Definition answer (r : req) : resp r := match r with Get => 1 | Act => ret 2 end.
