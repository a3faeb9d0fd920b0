(* A sieve that reads the head and the tail of each stream apart is polynomial. *)
(* build: coq2beam -m m StreamSieve.v primes *)
(* check: [2, 3, 5, 7, 11] = m:primes(12), true = Work(fun() -> m:primes(800) end) < 30 * Work(fun() -> m:primes(200) end) *)
From Coq Require Import Arith List Streams.
CoFixpoint from (n : nat) : Stream (option nat) := Cons (Some n) (from (S n)).
Definition strike (p : nat) := Streams.map (fun x => match x with Some n => if n mod p =? 0 then None else x | None => None end).
CoFixpoint sieve (s : Stream (option nat)) : Stream (option nat) :=
  Cons (hd s) (sieve (match hd s with Some p => strike p (tl s) | None => tl s end)).
Fixpoint take (n : nat) (s : Stream (option nat)) : list nat :=
  match n with 0 => nil | S k => match hd s with Some p => p :: take k (tl s) | None => take k (tl s) end end.
Definition primes (below : nat) := take (below - 2) (sieve (from 2)).
