(* An export runs a Process whose type is computed, whatever its result is: a message, a pid, a value from Erlang or a function. *)
(* build: coq2beam -m m ComputedProcessResult.v answer echo adder *)
(* check: self() ! 5, 5 = m:answer('Wait'), [7] = m:echo(self(), [7]), receive 1 -> ok after 0 -> error(not_run) end, 3 = (m:adder(1))(2) *)
From Erlang Require Import Process.
Inductive req := Get | Wait.
Definition resp r : Type := match r with Get => nat | Wait => Process nat end.
Definition answer (r : req) : resp r := match r with Get => 1 | Wait => receive end.
Record monad := { M :> Type -> Type; mret : forall A, A -> M A }.
Definition pm : monad := {| M := Process; mret := @ret |}.
Definition echo (p : pid nat) (l : list nat) : pm (list nat) := send p 1 ;; ret l.
Definition adder (n : nat) : pm (nat -> nat) := ret (fun k => n + k).
