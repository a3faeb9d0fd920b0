(* A cofixpoint behind a cast is delayed, though some of its paths do not recur, and a Fixpoint beside it is not. *)
(* build: coq2beam -m m CastCofixThatMayEnd.v run global steps *)
(* check: process_flag(max_heap_size, 1000000), [1, 1, 1] = m:run(1), [1, 1, 1] = m:global(1), 2 = m:steps(4) *)
From Coq Require Import List.
CoInductive colist := Done | Next (head : nat) (tail : colist).
Fixpoint take n (s : colist) := match n, s with S k, Next h t => h :: take k t | _, _ => nil end.
Record source := { state : Type; start : nat -> state; peek : state -> list nat }.
Definition slow := {|
  state := colist;
  start := cofix go (k : nat) : colist := match k with 0 => Done | _ => Nat.iter 20 (Next k) (go (S k)) end;
  peek := take 3 |}.
Definition run n := peek slow (start slow n).
CoFixpoint from (k : nat) : state slow := match k with 0 => Done | _ => Nat.iter 20 (Next k) (from (S k)) end.
Definition global n := peek slow (from n).
Definition steps (n : nat) : nat :=
  let zeros := cofix zeros (k : nat) := Next k (zeros k) in
  (fix count (b : bool) (n : nat) {struct n} : if b then colist else nat :=
     match b with
     | true => zeros n
     | false => match n with O => 0 | S k => S (count false (k - 1)) end
     end) false n.
