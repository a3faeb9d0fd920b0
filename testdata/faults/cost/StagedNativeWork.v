(* A native operation that comes before a returned function is done once, and not at each call of that function. *)
(* build: coq2beam -m m StagedNativeWork.v run *)
(* check: Run = fun(N) -> Work(fun() -> m:run(0, lists:seq(1, N)) end) end, true = Run(16000) < 6 * Run(4000), [5, 6, 7] = m:run(2, [1, 2, 3]) *)
Require Import List.
Fixpoint adder (n : nat) (l : list nat) : nat -> nat :=
  let r := rev l in
  fun x => match n with O => x + hd 0 r + hd 0 l | S k => adder k l x end.
Definition run (n : nat) (l : list nat) := map (adder n l) l.
