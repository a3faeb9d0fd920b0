(** [positive], [N] and [Z] as Erlang integers. *)

From Coq Require BinPos BinNat BinInt ZArith_dec Zbool Zpower.
From Erlang Require Export ExtrErlangNat.
From Erlang Require ExtrErlangCorelib.
Import BinNums.

Extract Inductive positive => "%positive" ["%xI" "%xO" "%xH"] "%positive.match".
Extract Inductive N => "%N" ["%N0" "%Npos"] "%N.match".
Extract Inductive Z => "%Z" ["%Z0" "%Zpos" "%Zneg"] "%Z.match".

(** * positive *)

Import BinPosDef.Pos.
Load "operations/Pos".
Import BinPos.Pos.
Load "operations/Pos".
Extract Inlined Constant pred => "%Pos.pred".
Extract Inlined Constant square => "%Pos.square".
Extract Inlined Constant pow => "%Pos.pow".
Extract Inlined Constant gcd => "%Pos.gcd".
Extract Inlined Constant ggcd => "%Pos.ggcd".
Extract Inlined Constant eq_dec => "%Pos.eqb".
Extract Inlined Constant ltb => "%Pos.ltb".
Extract Inlined Constant min => "%Pos.min".
Extract Inlined Constant max => "%Pos.max".
Extract Inlined Constant size => "%Pos.size".
Extract Inlined Constant size_nat => "%Pos.size_nat".
Extract Inlined Constant shiftl => "%Pos.shiftl".
Extract Inlined Constant shiftl_nat => "%Pos.shiftl_nat".
Extract Inlined Constant shiftr => "%Pos.shiftr".
Extract Inlined Constant shiftr_nat => "%Pos.shiftr_nat".
Extract Inlined Constant testbit => "%Pos.testbit".
Extract Inlined Constant testbit_nat => "%Pos.testbit_nat".
Extract Inlined Constant of_nat => "%Pos.of_nat".
Extract Inlined Constant to_uint => "%Pos.to_uint".
Extract Inlined Constant to_hex_uint => "%Pos.to_hex_uint".

(** * N *)

Import BinNat.N.
Load "operations/N".
Extract Inlined Constant succ => "%N.succ".
Extract Inlined Constant pred => "%N.pred".
Extract Inlined Constant add => "%N.add".
Extract Inlined Constant mul => "%N.mul".
Extract Inlined Constant square => "%N.square".
Extract Inlined Constant pow => "%N.pow".
Extract Inlined Constant div_eucl => "%N.div_eucl".
Extract Inlined Constant div => "%N.div".
Extract Inlined Constant modulo => "%N.modulo".
Extract Inlined Constant gcd => "%N.gcd".
Extract Inlined Constant ggcd => "%N.ggcd".
Extract Inlined Constant sqrtrem => "%N.sqrtrem".
Extract Inlined Constant sqrt => "%N.sqrt".
Extract Inlined Constant log2 => "%N.log2".
Extract Inlined Constant eqb => "%N.eqb".
Extract Inlined Constant eq_dec => "%N.eqb".
Extract Inlined Constant ltb => "%N.ltb".
Extract Inlined Constant min => "%N.min".
Extract Inlined Constant max => "%N.max".
Extract Inlined Constant even => "%N.even".
Extract Inlined Constant odd => "%N.odd".
Extract Inlined Constant size => "%N.size".
Extract Inlined Constant size_nat => "%N.size_nat".
Extract Inlined Constant div2 => "%N.div2".
Extract Inlined Constant shiftl => "%N.shiftl".
Extract Inlined Constant shiftl_nat => "%N.shiftl_nat".
Extract Inlined Constant shiftr => "%N.shiftr".
Extract Inlined Constant shiftr_nat => "%N.shiftr_nat".
Extract Inlined Constant testbit => "%N.testbit".
Extract Inlined Constant testbit_nat => "%N.testbit_nat".
Extract Inlined Constant iter => "%N.iter".
Extract Inlined Constant to_nat => "%N.to_nat".
Extract Inlined Constant of_nat => "%N.of_nat".

(** * Z *)

Import BinInt.Z.
Load "operations/Z".
Extract Inlined Constant succ => "%Z.succ".
Extract Inlined Constant pred => "%Z.pred".
Extract Inlined Constant square => "%Z.square".
Extract Inlined Constant abs => "%Z.abs".
Extract Inlined Constant sgn => "%Z.sgn".
Extract Inlined Constant quot2 => "%Z.quot2".
Extract Inlined Constant gcd => "%Z.gcd".
Extract Inlined Constant ggcd => "%Z.ggcd".
Extract Inlined Constant sqrt => "%Z.sqrt".
Extract Inlined Constant log2 => "%Z.log2".
Extract Inlined Constant eq_dec => "%Z.eqb".
Extract Inlined Constant geb => "%Z.geb".
Extract Inlined Constant gtb => "%Z.gtb".
Extract Inlined Constant odd => "%Z.odd".
Extract Inlined Constant testbit => "%Z.testbit".
Extract Inlined Constant ldiff => "%Z.ldiff".
Extract Inlined Constant iter => "%Z.iter".
Extract Inlined Constant abs_nat => "%Z.abs_nat".
Extract Inlined Constant abs_N => "%Z.abs_N".
Extract Inlined Constant to_N => "%Z.to_N".

Extract Inlined Constant ZArith_dec.Z_lt_dec => "%Z.ltb".
Extract Inlined Constant ZArith_dec.Z_lt_ge_dec => "%Z.ltb".
Extract Inlined Constant ZArith_dec.Z_lt_le_dec => "%Z.ltb".
Extract Inlined Constant ZArith_dec.Z_le_dec => "%Z.leb".
Extract Inlined Constant ZArith_dec.Z_le_gt_dec => "%Z.leb".
Extract Inlined Constant ZArith_dec.Z_gt_dec => "%Z.gtb".
Extract Inlined Constant ZArith_dec.Z_gt_le_dec => "%Z.gtb".
Extract Inlined Constant ZArith_dec.Z_ge_dec => "%Z.geb".
Extract Inlined Constant ZArith_dec.Z_ge_lt_dec => "%Z.geb".
Extract Inlined Constant Zbool.Zeq_bool => "%Z.eqb".

Extract Inlined Constant Zpower.Zpower_nat => "%Zpower.Zpower_nat".
Extract Inlined Constant Zpower.shift_nat => "%Zpower.shift_nat".
Extract Inlined Constant Zpower.shift_pos => "%Zpower.shift_pos".
