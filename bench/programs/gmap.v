(* A token ledger and a set of frozen accounts in std++'s gmap and gset, with its option monad. *)
(* inputs: 0 3 500 *)
(* size: 800000 *)
(* needs: libcoq-stdpp *)
From stdpp Require Import gmap.
Open Scope Z_scope.

Record ledger := Ledger { balances : gmap positive Z; frozen : gset positive }.

Inductive command :=
| Mint (to : positive) (amount : Z)
| Pay (from to : positive) (amount : Z)
| Toggle (account : positive).

Definition credit (to : positive) (amount : Z) (m : gmap positive Z) : gmap positive Z :=
  <[to := default 0 (m !! to) + amount]> m.

Definition execute (c : command) (l : ledger) : option ledger :=
  match c with
  | Mint to amount => Some (Ledger (credit to amount (balances l)) (frozen l))
  | Pay from to amount =>
      if decide (from ∈ frozen l) then None else
      balance ← balances l !! from;
      if decide (balance < amount) then None else
      let debited := if decide (balance = amount) then delete from (balances l)
                     else <[from := balance - amount]> (balances l) in
      Some (Ledger (credit to amount debited) (frozen l))
  | Toggle a =>
      Some (Ledger (balances l)
                   (if decide (a ∈ frozen l) then frozen l ∖ {[a]} else {[a]} ∪ frozen l))
  end.

Definition choose (seed : Z) : command :=
  let account k := Z.to_pos (seed `div` k `mod` 500 + 1) in
  let amount := seed `mod` 7 + 1 in
  if decide (seed `mod` 16 < 2) then Mint (account 16) amount
  else if decide (seed `mod` 16 = 2) then Toggle (account 16)
  else Pay (account 16) (account 8000) amount.

Fixpoint simulate (steps : nat) (seed refused : Z) (l : ledger) : Z * ledger :=
  match steps with
  | O => (refused, l)
  | S steps =>
      let seed' := (seed * 48271) `mod` 2147483647 in
      match execute (choose seed) l with
      | Some l' => simulate steps seed' refused l'
      | None => simulate steps seed' (refused + 1) l
      end
  end.

Definition run (n : Z) : list Z :=
  let '(refused, l) := simulate (Z.to_nat n) (n + 12345) 0 (Ledger ∅ ∅) in
  [refused; Z.of_nat (size (balances l)); Z.of_nat (size (frozen l));
   map_fold (λ account balance sum, sum + Z.pos account * balance) 0 (balances l)].
