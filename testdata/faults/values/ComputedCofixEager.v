(* A CoFixpoint of computed type is delayed, though its constructor is in a helper. *)
(* build: coq2beam -m m ComputedCofixEager.v run other *)
(* check: process_flag(max_heap_size, 1000000), 2 = m:run(1) *)
Require Import Arith.
CoInductive stream := Cons (h : nat) (t : stream).
Record signature := { carrier : Type; zero : nat }.
Definition streams := {| carrier := stream; zero := 0 |}.
Definition put (n : nat) (s : carrier streams) : carrier streams :=
  if Nat.even (n * n / 3) then Cons n s else if Nat.eqb (Nat.gcd n 6) 6 then Cons (n / 2) (Cons (n / 3) s) else Cons (Nat.log2 n + Nat.sqrt n) s.
CoFixpoint from (n : nat) : carrier streams := put n (from (S n)).
Definition run (n : nat) := match from n with Cons _ (Cons x _) => x end.
Definition other (n : nat) (s : stream) : stream := put n (put (S n) s).
