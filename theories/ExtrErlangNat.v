(** [nat] as an Erlang integer. *)

From Coq Require PeanoNat Compare_dec EqNat Euclid.
From Erlang Require Export ExtrErlangBasic.

Extract Inductive nat => "%nat" ["%O" "%S"] "%nat.match".

(** To extraction, a module that includes another has constants of its own. *)
Import Init.Nat.
Load "operations/Nat".
Import PeanoNat.Nat.
Load "operations/Nat".

Extract Inlined Constant PeanoNat.Nat.eq_dec => "%Nat.eqb".
Extract Inlined Constant EqNat.eq_nat_decide => "%Nat.eqb".
Extract Inlined Constant Compare_dec.le_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.le_lt_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.le_le_S_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.le_ge_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.le_gt_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.lt_dec => "%Nat.ltb".
Extract Inlined Constant Compare_dec.le_lt_eq_dec => "%Nat.ltb".
Extract Inlined Constant Compare_dec.ge_dec => "%Nat.geb".
Extract Inlined Constant Compare_dec.gt_dec => "%Nat.gtb".
Extract Inlined Constant Compare_dec.lt_eq_lt_dec => "%Nat.lt_eq_lt_dec".
Extract Inlined Constant Compare_dec.gt_eq_gt_dec => "%Nat.lt_eq_lt_dec".

(** This is the default representation; naming it overrides ExtrOcamlNatInt's. *)
Extract Inductive Euclid.diveucl => "diveucl" ["Divex"].
Extract Inlined Constant Euclid.eucl_dev => "%Euclid.eucl_dev".
Extract Inlined Constant Euclid.quotient => "%Euclid.quotient".
Extract Inlined Constant Euclid.modulo => "%Euclid.modulo".
