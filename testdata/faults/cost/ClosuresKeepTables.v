(* Each closure needs one field of a large record, and must not hold the rest. *)
(* build: coq2beam -m m ClosuresKeepTables.v run *)
(* check: 6 = m:run(3), true = Heap(fun() -> m:run(2000) end) < 8 * Heap(fun() -> m:run(500) end) *)
Require Import Arith List.
Record table := { size : nat; rows : list nat }.
Fixpoint load (n : nat) : table :=
  match n with 0 => Build_table 0 nil | S k => let t := load k in Build_table (S (size t)) (n :: rows t) end.
Definition shift (t : table) : nat -> nat := let s := size t in if s =? 0 then plus 1 else plus s.
Fixpoint shifts (n : nat) (found : list (nat -> nat)) :=
  match n with 0 => found | S k => shifts k (shift (load n) :: found) end.
Definition run (n : nat) := fold_left (fun x f => f x) (shifts n nil) (length (rows (load n)) - n).
