(** Directives for the copy of [Pos] that was imported last: the operations that every copy has. *)

(** The copies of [mask] share one builtin type, as the functions that return it share their code. *)
Extract Inductive mask => "%mask" ["%IsNul" "%IsPos" "%IsNeg"].

Extract Inlined Constant succ => "%Pos.succ".
Extract Inlined Constant add => "%Pos.add".
Extract Inlined Constant add_carry => "%Pos.add_carry".
Extract Inlined Constant pred_double => "%Pos.pred_double".
Extract Inlined Constant pred_N => "%Pos.pred_N".
Extract Inlined Constant sub_mask => "%Pos.sub_mask".
Extract Inlined Constant sub => "%Pos.sub".
Extract Inlined Constant mul => "%Pos.mul".
Extract Inlined Constant sqrtrem => "%Pos.sqrtrem".
Extract Inlined Constant sqrt => "%Pos.sqrt".

Extract Inlined Constant eqb => "%Pos.eqb".
Extract Inlined Constant leb => "%Pos.leb".
Extract Inlined Constant compare => "%Pos.compare".
Extract Inlined Constant compare_cont => "%Pos.compare_cont".

Extract Inlined Constant div2 => "%Pos.div2".
Extract Inlined Constant div2_up => "%Pos.div2_up".
Extract Inlined Constant Nsucc_double => "%N.succ_double".
Extract Inlined Constant Ndouble => "%N.double".
Extract Inlined Constant land => "%Pos.land".
Extract Inlined Constant lor => "%Pos.lor".
Extract Inlined Constant ldiff => "%Pos.ldiff".
Extract Inlined Constant lxor => "%Pos.lxor".

Extract Inlined Constant iter => "%Pos.iter".
Extract Inlined Constant to_nat => "%Pos.to_nat".
Extract Inlined Constant of_succ_nat => "%Pos.of_succ_nat".
