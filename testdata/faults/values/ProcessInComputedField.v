(* A Process inside a computed type is a fun of no arguments, as anywhere else, and can be handed back. A function there stays one. *)
(* build: coq2beam -m m ProcessInComputedField.v tasks perform rule; coq2beam -O0 -m slow ProcessInComputedField.v tasks perform rule *)
(* check: [begin [{'Task', true, Job} = Task, {'Task', false, 7}] = M:tasks(self()), receive _ -> error(early) after 0 -> ok end, 4 = Job(), 4 = M:perform(Task), [receive 3 -> ok after 0 -> error(not_run) end || _ <- [1, 2]], {'ExistT', true, F} = M:rule(2), 5 = F(3) end || M <- [m, slow]] *)
From Coq Require Import List.
From Erlang Require Import Process.
Import ListNotations.
Inductive task := Task (acts : bool) (work : if acts then Process nat else nat).
Definition tasks (p : pid nat) := [Task true (send p 3 ;; ret 4); Task false 7].
Definition perform (t : task) : Process nat :=
  match t with Task true work => work | Task false n => ret n end.
Definition rule (k : nat) : {b : bool & if b then nat -> nat else nat} := existT (fun b : bool => if b then nat -> nat else nat) true (fun n => n + k).
