(** [positive], [N] and [Z] as Erlang integers. *)

From Coq Require BinPos BinNat BinInt ZArith_dec Zbool Zpower.
From Erlang Require Export ExtrErlangNat.
Import BinNums.

Extract Inductive positive => "%positive" ["%xI" "%xO" "%xH"] "%positive.match".
Extract Inductive N => "%N" ["%N0" "%Npos"] "%N.match".
Extract Inductive Z => "%Z" ["%Z0" "%Zpos" "%Zneg"] "%Z.match".

Extract Inductive BinPosDef.Pos.mask => "%mask" ["%IsNul" "%IsPos" "%IsNeg"].
Extract Inductive BinPos.Pos.mask => "%mask" ["%IsNul" "%IsPos" "%IsNeg"].

(** These replace the directives of Coq's ExtrOcaml libraries. The translator knows the other
    operations by their code. *)
Extract Inlined Constant BinPos.Pos.succ => "%Pos.succ".
Extract Inlined Constant BinPos.Pos.pred => "%Pos.pred".
Extract Inlined Constant BinPos.Pos.add => "%Pos.add".
Extract Inlined Constant BinPos.Pos.sub => "%Pos.sub".
Extract Inlined Constant BinPos.Pos.mul => "%Pos.mul".
Extract Inlined Constant BinPos.Pos.min => "%Pos.min".
Extract Inlined Constant BinPos.Pos.max => "%Pos.max".
Extract Inlined Constant BinPos.Pos.compare => "%Pos.compare".
Extract Inlined Constant BinPos.Pos.compare_cont => "%Pos.compare_cont".

Extract Inlined Constant BinNat.N.succ => "%N.succ".
Extract Inlined Constant BinNat.N.pred => "%N.pred".
Extract Inlined Constant BinNat.N.add => "%N.add".
Extract Inlined Constant BinNat.N.sub => "%N.sub".
Extract Inlined Constant BinNat.N.mul => "%N.mul".
Extract Inlined Constant BinNat.N.div => "%N.div".
Extract Inlined Constant BinNat.N.modulo => "%N.modulo".
Extract Inlined Constant BinNat.N.div_eucl => "%N.div_eucl".
Extract Inlined Constant BinNat.N.min => "%N.min".
Extract Inlined Constant BinNat.N.max => "%N.max".
Extract Inlined Constant BinNat.N.compare => "%N.compare".
Extract Inlined Constant BinNat.N.eqb => "%N.eqb".
Extract Inlined Constant BinNat.N.shiftl => "%N.shiftl".
Extract Inlined Constant BinNat.N.shiftr => "%N.shiftr".
Extract Inlined Constant BinNat.N.eq_dec => "%N.eqb".

Extract Inlined Constant BinInt.Z.succ => "%Z.succ".
Extract Inlined Constant BinInt.Z.pred => "%Z.pred".
Extract Inlined Constant BinInt.Z.opp => "%Z.opp".
Extract Inlined Constant BinInt.Z.abs => "%Z.abs".
Extract Inlined Constant BinInt.Z.add => "%Z.add".
Extract Inlined Constant BinInt.Z.sub => "%Z.sub".
Extract Inlined Constant BinInt.Z.mul => "%Z.mul".
Extract Inlined Constant BinInt.Z.div => "%Z.div".
Extract Inlined Constant BinInt.Z.modulo => "%Z.modulo".
Extract Inlined Constant BinInt.Z.div_eucl => "%Z.div_eucl".
Extract Inlined Constant BinInt.Z.min => "%Z.min".
Extract Inlined Constant BinInt.Z.max => "%Z.max".
Extract Inlined Constant BinInt.Z.compare => "%Z.compare".
Extract Inlined Constant BinInt.Z.eqb => "%Z.eqb".
Extract Inlined Constant BinInt.Z.shiftl => "%Z.shiftl".
Extract Inlined Constant BinInt.Z.shiftr => "%Z.shiftr".
Extract Inlined Constant BinInt.Z.of_N => "%Z.of_N".
Extract Inlined Constant BinInt.Z.to_N => "%Z.to_N".
Extract Inlined Constant BinInt.Z.abs_N => "%Z.abs_N".
Extract Inlined Constant BinInt.Z.eq_dec => "%Z.eqb".

(** Recognition misses these. *)
Extract Inlined Constant BinPos.Pos.add_carry => "%Pos.add_carry".
Extract Inlined Constant BinNat.N.testbit_nat => "%N.testbit_nat".
