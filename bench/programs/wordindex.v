(* An inverted index from words to documents, with boolean queries, in std++'s maps, sets and lists. *)
(* inputs: 0 1 3 *)
(* size: 100 *)
(* group: later *)
(* needs: libcoq-stdpp *)
From stdpp Require Import strings gmap.
Open Scope Z_scope.

Notation index := (gmap string (gset Z)).

Definition syllables : list string := ["ka"; "lo"; "min"; "ter"; "su"; "ra"; "ven"; "di"].

Definition syllable (k : Z) : string := default "" (syllables !! Z.to_nat (k `mod` 8)).

(* Words with small numbers are the common ones. *)
Definition word (s : Z) : string :=
  let k := (s `mod` 16) * ((s `div` 16) `mod` 16) in
  syllable k +:+ syllable (k `div` 8) +:+ syllable (k `div` 64).

Definition next (s : Z) : Z := (s * 48271) `mod` 2147483647.

Fixpoint text (n : nat) (s : Z) : list string :=
  match n with O => [] | S n => word s :: text n (next s) end.

Definition postings (ix : index) (w : string) : gset Z := default ∅ (ix !! w).

Definition add_document (id : Z) (words : list string) (ix : index) : index :=
  foldr (λ w ix, <[w := {[id]} ∪ postings ix w]> ix) ix words.

Definition drop_document (id : Z) (ix : index) : index :=
  omap (λ ids : gset Z, let rest := ids ∖ {[id]} in if decide (rest = ∅) then None else Some rest) ix.

Inductive query :=
| Word (w : string)
| And (a b : query)
| Or (a b : query)
| Without (a b : query).

Fixpoint matches (ix : index) (q : query) : gset Z :=
  match q with
  | Word w => postings ix w
  | And a b => matches ix a ∩ matches ix b
  | Or a b => matches ix a ∪ matches ix b
  | Without a b => matches ix a ∖ matches ix b
  end.

Definition question (s : Z) : query :=
  let term k := Word (word (s `div` k)) in
  if decide (s `mod` 3 = 0) then And (Or (term 3) (term 7)) (term 101)
  else Without (Or (term 3) (And (term 7) (term 101))) (term 1009).

Definition library (seed : Z) : index :=
  foldr (λ id, add_document id (text 20 (next (seed + id * 7919)))) ∅ (seqZ 1 60).

Definition session (totals : Z * Z * Z) (seed : Z) : Z * Z * Z :=
  let '(entries, hits, sum) := totals in
  let ix := drop_document (1 + seed `mod` 60) (library seed) in
  let found := (λ i, matches ix (question (next (seed + i * 104729)))) <$> seqZ 1 50 in
  (map_fold (λ _ ids n, n + Z.of_nat (size ids)) entries ix,
   hits + Z.of_nat (sum_list_with size found),
   foldr (λ ids sum, set_fold Z.add sum ids) sum found).

Definition run (n : Z) : list Z :=
  let '(entries, hits, sum) := foldl session (0, 0, 0) (seqZ 1 n) in [entries; hits; sum].
