(** [nat] as an Erlang integer. *)

From Coq Require PeanoNat Compare_dec EqNat Euclid.
From Erlang Require Export ExtrErlangBasic.

Extract Inductive nat => "%nat" ["%O" "%S"] "%nat.match".

(** These replace the directives of Coq's ExtrOcaml libraries. The translator knows the other
    operations by their code. *)
Extract Inlined Constant Init.Nat.add => "%Nat.add".
Extract Inlined Constant Init.Nat.sub => "%Nat.sub".
Extract Inlined Constant Init.Nat.mul => "%Nat.mul".
Extract Inlined Constant Init.Nat.pred => "%Nat.pred".
Extract Inlined Constant Init.Nat.min => "%Nat.min".
Extract Inlined Constant Init.Nat.max => "%Nat.max".
Extract Inlined Constant Init.Nat.eqb => "%Nat.eqb".
Extract Inlined Constant Init.Nat.leb => "%Nat.leb".
Extract Inlined Constant Init.Nat.compare => "%Nat.compare".
Extract Inlined Constant Init.Nat.div2 => "%Nat.div2".
Extract Inlined Constant PeanoNat.Nat.add => "%Nat.add".
Extract Inlined Constant PeanoNat.Nat.sub => "%Nat.sub".
Extract Inlined Constant PeanoNat.Nat.mul => "%Nat.mul".
Extract Inlined Constant PeanoNat.Nat.pred => "%Nat.pred".
Extract Inlined Constant PeanoNat.Nat.min => "%Nat.min".
Extract Inlined Constant PeanoNat.Nat.max => "%Nat.max".
Extract Inlined Constant PeanoNat.Nat.eqb => "%Nat.eqb".
Extract Inlined Constant PeanoNat.Nat.leb => "%Nat.leb".
Extract Inlined Constant PeanoNat.Nat.compare => "%Nat.compare".
Extract Inlined Constant PeanoNat.Nat.div2 => "%Nat.div2".
Extract Inlined Constant PeanoNat.Nat.eq_dec => "%Nat.eqb".
Extract Inlined Constant EqNat.eq_nat_decide => "%Nat.eqb".
Extract Inlined Constant Compare_dec.le_lt_dec => "%Nat.leb".
Extract Inlined Constant Compare_dec.lt_dec => "%Nat.ltb".
Extract Inlined Constant Compare_dec.lt_eq_lt_dec => "%Nat.lt_eq_lt_dec".

(** This is the default representation; naming it overrides ExtrOcamlNatInt's. *)
Extract Inductive Euclid.diveucl => "diveucl" ["Divex"].

(** These builtins rely on a precondition, which the code does not show. *)
Extract Inlined Constant Compare_dec.le_lt_eq_dec => "%Nat.ltb".
Extract Inlined Constant Euclid.eucl_dev => "%Euclid.eucl_dev".
Extract Inlined Constant Euclid.quotient => "%Euclid.quotient".
Extract Inlined Constant Euclid.modulo => "%Euclid.modulo".
