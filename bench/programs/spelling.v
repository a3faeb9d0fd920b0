(* Corrects misspelt words by edit distance, on the library's strings and nat. *)
(* inputs: 0 3 30 *)
(* size: 4000 *)
(* group: later *)
Require Import ZArith Arith List Ascii String.
Import ListNotations.
Open Scope string_scope.
Open Scope nat_scope.

Definition dictionary : list string :=
  ["theorem"; "lemma"; "proof"; "induction"; "rewrite"; "constructor"; "hypothesis"; "tactic";
   "universe"; "fixpoint"; "record"; "module"; "instance"; "notation"; "section"; "variable";
   "definition"; "coercion"; "reflexivity"; "symmetry"; "transitive"; "decidable"; "relation";
   "function"; "product"; "equality"; "inversion"; "destruct"; "assumption"; "extraction"].

(* One row of the table, from the row above it. *)
Fixpoint next_row (c : ascii) (word : string) (diagonal left : nat) (above : list nat) : list nat :=
  match word, above with
  | String d word, up :: above =>
      let cell := if ascii_dec c d then diagonal else S (min diagonal (min left up)) in
      cell :: next_row c word up cell above
  | _, _ => []
  end.

Fixpoint fill (a b : string) (i : nat) (row : list nat) : nat :=
  match a with
  | EmptyString => last row i
  | String c a => fill a b (S i) (next_row c b i (S i) row)
  end.

Definition distance (a b : string) : nat := fill a b 0 (seq 1 (length b)).

Definition closer (word : string) (best : string * nat) (candidate : string) : string * nat :=
  let gap := (length word - length candidate) + (length candidate - length word) in
  if le_lt_dec (snd best) gap then best
  else let d := distance word candidate in
       if lt_dec d (snd best) then (candidate, d) else best.

Definition correct (word : string) : string * nat :=
  fold_left (closer word) dictionary (word, length word).

Definition letter (k : nat) : string := String (ascii_of_nat (97 + k mod 26)) "".

Definition misspell (k : nat) (word : string) : string :=
  let i := k mod length word in
  let before := substring 0 i word in
  let from j := substring j (length word - j) word in
  match k mod 3 with
  | 0 => before ++ from (i + 1)
  | 1 => before ++ letter k ++ from i
  | _ => before ++ letter k ++ from (i + 1)
  end.

Fixpoint proofread (n seed restored edits : nat) : list nat :=
  match n with
  | 0 => [restored; edits]
  | S n =>
      let word := nth (n mod 30) dictionary "" in
      let typed := misspell (seed / 7) (misspell (seed / 3) (misspell seed word)) in
      let (guess, d) := correct typed in
      proofread n ((seed * 21 + 5) mod 1009)
        (if string_dec guess word then S restored else restored) (d + edits)
  end.

Definition run (n : Z) : list Z := map Z.of_nat (proofread (Z.to_nat n) 1 0 0).
