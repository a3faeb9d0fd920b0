(* Statistics of small sequences with MathComp's seq, ssrnat, div and path. *)
(* inputs: 0 3 40 *)
(* size: 20000 *)
(* needs: libcoq-mathcomp-ssreflect *)
From Coq Require Import ZArith.
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq path div.

Definition sample (k : nat) : seq nat := [seq (i * i + k * i + 7) %% 53 | i <- iota 0 40].

Definition histogram (s : seq nat) : seq (nat * nat) := [seq (x, count_mem x s) | x <- undup s].

Definition score (k : nat) : nat :=
  let s := sample k in
  let sorted := sort leq s in
  let gaps := pairmap (fun a b => b - a) 0 sorted in
  let coprimes := [seq p <- [seq (a, b) | a <- take 6 s, b <- drop 34 s] | coprime p.1 p.2] in
  nth 0 sorted 20 + foldr maxn 0 gaps + size coprimes
  + sumn [seq p.1 * p.2 | p <- histogram s & 1 < p.2]
  + count (fun x => x.+1 \in s) s + sumn [seq p.1 * p.2 | p <- zip s (rev s) & odd p.1].

Definition run (n : Z) : seq Z :=
  [:: foldl (fun h k => (h * 31 + Z.of_nat (score (k %% 53))) mod 1000003)%Z Z0
            (iota 0 (Z.to_nat n))].
