(** The functions of Coq's library that are recognised. The script `run` takes each directive here as
    the claim that the function equals that builtin on all arguments, and the tests check the claim
    against Coq. To extraction, a module that includes another has constants of its own. *)

(** * nat *)

From Coq Require PeanoNat Compare_dec EqNat.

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
Extract Inlined Constant Compare_dec.ge_dec => "%Nat.geb".
Extract Inlined Constant Compare_dec.gt_dec => "%Nat.gtb".
Extract Inlined Constant Compare_dec.lt_eq_lt_dec => "%Nat.lt_eq_lt_dec".
Extract Inlined Constant Compare_dec.gt_eq_gt_dec => "%Nat.lt_eq_lt_dec".

(** * Lists *)

From Coq Require List.

Extract Inlined Constant Datatypes.app => "%List.app".
Extract Inlined Constant Datatypes.length => "%List.length".
Extract Inlined Constant List.rev => "%List.rev".
Extract Inlined Constant List.rev_append => "%List.rev_append".

(** * positive, N and Z *)

From Coq Require BinPos BinNat BinInt ZArith_dec Zbool Zpower.
Import BinNums.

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

(** * Characters and strings *)

From Coq Require Ascii String Strings.Byte.

Extract Inlined Constant Ascii.zero => "%Ascii.zero".
Extract Inlined Constant Ascii.one => "%Ascii.one".
Extract Inlined Constant Ascii.shift => "%Ascii.shift".
Extract Inlined Constant Ascii.eqb => "%Ascii.eqb".
Extract Inlined Constant Ascii.ascii_dec => "%Ascii.eqb".
Extract Inlined Constant Ascii.leb => "%Ascii.leb".
Extract Inlined Constant Ascii.ltb => "%Ascii.ltb".
Extract Inlined Constant Ascii.compare => "%Ascii.compare".
Extract Inlined Constant Ascii.ascii_of_pos => "%Ascii.ascii_of_pos".
Extract Inlined Constant Ascii.ascii_of_N => "%Ascii.ascii_of_N".
Extract Inlined Constant Ascii.ascii_of_nat => "%Ascii.ascii_of_nat".
Extract Inlined Constant Ascii.ascii_of_byte => "%Ascii.ascii_of_byte".
Extract Inlined Constant Ascii.N_of_ascii => "%Ascii.N_of_ascii".
Extract Inlined Constant Ascii.nat_of_ascii => "%Ascii.nat_of_ascii".
Extract Inlined Constant Ascii.byte_of_ascii => "%Ascii.byte_of_ascii".

Extract Inlined Constant Byte.eqb => "%Byte.eqb".
Extract Inlined Constant Byte.byte_eq_dec => "%Byte.eqb".
Extract Inlined Constant Byte.to_nat => "%Byte.to_nat".
Extract Inlined Constant Byte.of_nat => "%Byte.of_nat".
Extract Inlined Constant Byte.to_N => "%Byte.to_N".
Extract Inlined Constant Byte.of_N => "%Byte.of_N".
Extract Inlined Constant Byte.to_bits => "%Byte.to_bits".
Extract Inlined Constant Byte.of_bits => "%Byte.of_bits".

Extract Inlined Constant String.eqb => "%String.eqb".
Extract Inlined Constant String.string_dec => "%String.eqb".
Extract Inlined Constant String.leb => "%String.leb".
Extract Inlined Constant String.ltb => "%String.ltb".
Extract Inlined Constant String.compare => "%String.compare".
Extract Inlined Constant String.append => "%String.append".
Extract Inlined Constant String.length => "%String.length".
Extract Inlined Constant String.concat => "%String.concat".
Extract Inlined Constant String.prefix => "%String.prefix".
Extract Inlined Constant String.string_of_list_ascii => "%String.string_of_list_ascii".
Extract Inlined Constant String.list_ascii_of_string => "%String.list_ascii_of_string".
Extract Inlined Constant String.string_of_list_byte => "%String.string_of_list_byte".
Extract Inlined Constant String.list_byte_of_string => "%String.list_byte_of_string".
