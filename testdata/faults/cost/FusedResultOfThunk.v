(* Each thunk of a list makes a long list, which is filtered down to one item before the recursive call. The long list must
   not wait in every frame for a fused filter. *)
(* build: coq2beam -m m FusedResultOfThunk.v run *)
(* check: true = Heap(fun() -> m:run(1200, 1200) end) < 8 * Heap(fun() -> m:run(300, 300) end) *)
Require Import Arith List. Import ListNotations.
Definition window (from size : nat) := rev_append (seq from size) nil.
Fixpoint thunks (size n : nat) : list (unit -> list nat) :=
  match n with 0 => [] | S k => (fun _ => window n size) :: thunks size k end.
Fixpoint walk (ts : list (unit -> list nat)) : nat := match ts with [] => 0 | t :: r =>
  let w := t tt in
  if length w =? 0 then 0 else
  let few := filter (fun x => x =? 3) w in let a := walk r in fold_left Nat.add few a end.
Definition run size n := walk (rev (thunks size n)).
