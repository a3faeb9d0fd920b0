(** Directives for the copy of [Z] that was imported last: the operations that every copy has. *)

Extract Inlined Constant double => "%Z.double".
Extract Inlined Constant succ_double => "%Z.succ_double".
Extract Inlined Constant pred_double => "%Z.pred_double".
Extract Inlined Constant pos_sub => "%Z.pos_sub".
Extract Inlined Constant add => "%Z.add".
Extract Inlined Constant opp => "%Z.opp".
Extract Inlined Constant sub => "%Z.sub".
Extract Inlined Constant mul => "%Z.mul".
Extract Inlined Constant pow_pos => "%Z.pow_pos".
Extract Inlined Constant pow => "%Z.pow".
Extract Inlined Constant sqrtrem => "%Z.sqrtrem".

Extract Inlined Constant div_eucl => "%Z.div_eucl".
Extract Inlined Constant div => "%Z.div".
Extract Inlined Constant modulo => "%Z.modulo".
Extract Inlined Constant quotrem => "%Z.quotrem".
Extract Inlined Constant quot => "%Z.quot".
Extract Inlined Constant rem => "%Z.rem".

Extract Inlined Constant eqb => "%Z.eqb".
Extract Inlined Constant leb => "%Z.leb".
Extract Inlined Constant ltb => "%Z.ltb".
Extract Inlined Constant compare => "%Z.compare".
Extract Inlined Constant min => "%Z.min".
Extract Inlined Constant max => "%Z.max".
Extract Inlined Constant even => "%Z.even".

Extract Inlined Constant div2 => "%Z.div2".
Extract Inlined Constant shiftl => "%Z.shiftl".
Extract Inlined Constant shiftr => "%Z.shiftr".
Extract Inlined Constant land => "%Z.land".
Extract Inlined Constant lor => "%Z.lor".
Extract Inlined Constant lxor => "%Z.lxor".

Extract Inlined Constant to_nat => "%Z.to_nat".
Extract Inlined Constant of_nat => "%Z.of_nat".
Extract Inlined Constant of_N => "%Z.of_N".
Extract Inlined Constant to_pos => "%Z.to_pos".
