(* The suffixes of one stream share their elements, also after their cells were dropped and computed again. *)
(* build: coq2beam -m m SuffixesSplit.v run *)
(* check: Extra = fun(N) -> Work(fun() -> m:run(N, 401) end) - Work(fun() -> m:run(N, 1) end) end, true = Extra(400) < 8 * Extra(100) *)
Require Import List Arith Streams. Import ListNotations.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Fixpoint sum (n : nat) (s : Stream nat) (a : nat) :=
  match n with O => a | S k => match s with Cons x r => sum k r (a + x) end end.
CoFixpoint gen (w i : nat) := Cons (cost w i) (gen w (S i)).
Fixpoint tails (n : nat) (s : Stream nat) :=
  match n with O => [] | S k => let t := Streams.tl s in t :: tails k t end.
Definition run n w := fold_left (fun a s => sum n s a) (rev (tails n (gen w 0))) 0.
