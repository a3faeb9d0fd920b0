(* A stream that is walked again and again is computed once or twice, however long it is. The walk leaves little behind, and one of a million shared cells takes bounded memory. *)
(* build: coq2beam -m m LongMemo.v walks deep wander *)
(* check: true = Work(fun() -> m:walks(3000, 20) end) < 4 * Work(fun() -> m:walks(3000, 1) end), m:walks(3000, 3), true = length(get()) < 200, true = m:deep(1000) == 500 bsl 1000, true = Heap(fun() -> m:wander(1000000) end) < 50000 *)
From Coq Require Import ZArith List Streams. Open Scope Z_scope.
Definition slow (z : Z) := Z.iter 2000 (fun a => (a * a + z) mod 1009) 0.
CoFixpoint from (z : Z) : Stream Z := Cons z (from (z + 1)).
Fixpoint sum (n : nat) (s : Stream Z) (total : Z) := match n with O => total | S k => sum k (tl s) (total + hd s) end.
Definition walks (n times : nat) := let s := Streams.map slow (from 0) in Nat.iter times (sum n s) 0.
Definition smooth (s : Stream Z) := zipWith Z.add s (tl s).
Definition deep (n : Z) := hd (Z.iter n smooth (from 0)).
Definition wander (n : nat) := sum n (smooth (smooth (Streams.map (fun z => z * z mod 7) (from 0)))) 0.
