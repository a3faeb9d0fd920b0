(* Counts ranked ballots by instant runoff, with std++'s lists, decidable propositions and maps. *)
(* inputs: 0 1 2 *)
(* size: 440 *)
(* group: untuned *)
From stdpp Require Import prelude gmap.
Open Scope Z_scope.

Notation candidate := Z (only parsing).
Record ballot := Ballot { votes : Z; ranking : list candidate }.

Inductive verdict :=
| Elected (c : candidate) (support : Z) (eliminated : list candidate)
| Void.

Definition choice (standing : list candidate) (b : ballot) : option (candidate * Z) :=
  c ← head (filter (λ c, c ∈ standing) (ranking b));
  mret (c, votes b).

Definition tally (standing : list candidate) (box : list ballot) : gmap candidate Z :=
  foldr (λ '(c, k) m, <[c := default 0 (m !! c) + k]> m) ∅ (omap (choice standing) box).

Definition extreme (R : relation Z) `{!RelDecision R} (l : list (candidate * Z)) : option (candidate * Z) :=
  match l with
  | [] => None
  | x :: rest => Some (foldl (λ best y, if decide (R y.2 best.2) then y else best) x rest)
  end.

Fixpoint count (rounds : nat) (standing out : list candidate) (box : list ballot) : verdict :=
  match rounds with
  | O => Void
  | S r =>
      let m := tally standing box in
      let scores := (λ c, (c, default 0 (m !! c))) <$> standing in
      let total := foldr Z.add 0 scores.*2 in
      match extreme Z.gt scores, extreme Z.lt scores with
      | Some (leader, k), Some (loser, _) =>
          if decide (total < 2 * k) then Elected leader k out
          else count r (filter (λ c, c ≠ loser) standing) (loser :: out) box
      | _, _ => Void
      end
  end.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Fixpoint preferences (k : nat) (seed : Z) : list candidate :=
  match k with
  | O => []
  | S k' => seed mod 9 :: preferences k' (seed / 9)
  end.

Fixpoint ballots (k : nat) (seed : Z) : list ballot :=
  match k with
  | O => []
  | S k' => Ballot (1 + seed mod 5) (remove_dups (preferences 6 seed)) :: ballots k' (next seed)
  end.

Definition election (h : Z) : Z :=
  match count 9 (seqZ 0 9) [] (ballots 200 (next (h + 1))) with
  | Elected c support out => foldl mix h (c :: support :: out)
  | Void => mix h 1
  end.

Definition run (n : Z) : list Z := [Z.iter n election n].
