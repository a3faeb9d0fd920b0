(* A process sums a long list and then waits for a message. The sum must not wait, with the list, until that comes:
   n such processes would hold n lists. *)
(* build: coq2beam -m m SunkPastReceive.v worker *)
(* check: Me = self(), P = spawn(fun() -> m:worker(Me) end), P ! 100000, receive 100000 -> ok end, Wait = fun W() -> case process_info(P, status) of {_, waiting} -> ok; _ -> timer:sleep(5), W() end end, Wait(), garbage_collect(P), true = element(2, process_info(P, total_heap_size)) < 10000 *)
Require Import Arith List. Import ListNotations.
From Erlang Require Import Process.
Definition worker (boss : pid nat) : Process unit :=
  size <- receive ;;
  let data := rev_append (seq 0 size) [] in
  send boss (length data) ;;
  let total := list_sum data in
  extra <- receive ;;
  send boss (total + extra).
