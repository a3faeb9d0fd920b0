(* With plain values, 0 * k takes one step in Coq, so k must not be converted to an integer first. *)
(* build: coq2beam --plain -m m PlainProductByZero.v run *)
(* check: Run = fun(N) -> fun() -> m:run(lists:duplicate(N, 'O')) end end, true = Work(Run(2000)) < 8 * Work(Run(500)) *)
Require Import Arith List. Import ListNotations.
Fixpoint positions (l : list nat) (i : nat) := match l with [] => [] | _ :: r => i :: positions r (S i) end.
Definition run (weights : list nat) :=
  let ks := positions weights 0 in (ks, map (fun p => fst p * snd p) (combine weights ks)).
