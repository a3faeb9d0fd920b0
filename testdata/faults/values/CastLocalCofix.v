(* A local cofix is lazy when a cast hides its type and a helper builds its constructor. *)
(* build: coq2beam -m m CastLocalCofix.v run *)
(* check: [1, 1, 1] = m:run(1) *)
From Coq Require Import List.
CoInductive stream := Next (head : nat) (tail : stream).
Fixpoint take n (s : stream) := match n, s with O, _ => nil | S k, Next h t => h :: take k t end.
Record source := { state : Type; start : nat -> state; peek : state -> list nat }.
Definition slow := {|
  state := stream;
  start := cofix go (k : nat) : stream := Nat.iter 20 (Next k) (go (S k));
  peek := take 3 |}.
Definition run n := peek slow (start slow n).
