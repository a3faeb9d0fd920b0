(* A Process that arrives in a message runs, whether Coq or Erlang made it, and a loop of casts that never ends holds back what follows. *)
(* build: coq2beam -m m ProcessInMessage.v work post stuck *)
(* check: Me = self(), Me ! {'Job', 1, fun() -> Me ! erlang end}, ok = m:work(), ok = m:post(Me, Me), ok = m:work(), {messages, [erlang, 2]} = process_info(Me, messages), P = spawn(fun() -> m:stuck(Me) end), nothing = receive 7 -> sent after 200 -> nothing end, exit(P, kill) *)
From Erlang Require Import Process.
Inductive job := Job (id : nat) (task : Process unit).
#[export] Instance : Known job := known.
Definition work : Process unit := '(Job _ task) <- receive ;; task.
Definition post (worker : pid job) (to : pid nat) := send worker (Job 2 (send to 2)).
Definition stuck (to : pid nat) : Process unit := _ <- forever (A := nat) (fun n => ret (S n)) 0 ;; send to 7.
