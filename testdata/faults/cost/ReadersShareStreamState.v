(* Each cell of a stream only adds to its state: a list, a list in a pair that a branch builds, or a closure. All that read the
   stream share that state, and do not each build their own. *)
(* build: coq2beam -m m ReadersShareStreamState.v lists pairs closures *)
(* check: [[], [3], [4, 3]] = m:lists(3), [[], [2], [1, 2]] = m:pairs(3), [0, 3, 7] = [F(0) || F <- m:closures(3)], Kept = fun(Root, N) -> erts_debug:size_shared(m:Root(N)) end, [] = [Root || Root <- [lists, pairs, closures], Kept(Root, 1200) > 8 * Kept(Root, 300)] *)
Require Import List Streams Arith.
Import ListNotations.

Definition read {A} (s : Stream A) n := List.map (fun i => Str_nth i s) (seq 0 n).

CoFixpoint histories (n : nat) (past : list nat) := Cons past (histories (S n) (n :: past)).
Definition lists n := read (histories n []) n.

CoFixpoint turns (state : bool * list nat) :=
  let (mine, past) := state in Cons past (turns (if mine then (false, 1 :: past) else (true, 2 :: past))).
Definition pairs n := read (turns (Nat.even n, [])) n.

CoFixpoint sums (n : nat) (f : nat -> nat) := Cons f (sums (S n) (fun x => f (x + n))).
Definition closures n := read (sums n (fun x => x)) n.
