(* The head of a cell is large, and only the tail is needed after the recursive call. *)
(* build: coq2beam -m m HeadBehindTail.v run *)
(* check: 4 = m:run(2), true = Heap(fun() -> m:run(2000) end) < 8 * Heap(fun() -> m:run(500) end) *)
Require Import Arith List. Import ListNotations.
Fixpoint walk (size n : nat) (stack : list (list nat)) : nat := match n, stack with
  | S k, top :: rest =>
      if list_sum top =? 0 then length stack else
      let r := walk size k [seq n size; []] in r + 1 + length rest
  | _, _ => 0 end.
Definition run (n : nat) := walk n n [[n]; []].
