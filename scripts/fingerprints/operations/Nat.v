(** Directives for the copy of [Nat] that was imported last. *)

Extract Inlined Constant succ => "%Nat.succ".
Extract Inlined Constant pred => "%Nat.pred".
Extract Inlined Constant add => "%Nat.add".
Extract Inlined Constant tail_add => "%Nat.add".
Extract Inlined Constant double => "%Nat.double".
Extract Inlined Constant sub => "%Nat.sub".
Extract Inlined Constant mul => "%Nat.mul".
Extract Inlined Constant tail_mul => "%Nat.mul".
Extract Inlined Constant tail_addmul => "%Nat.tail_addmul".
Extract Inlined Constant square => "%Nat.square".
Extract Inlined Constant pow => "%Nat.pow".
Extract Inlined Constant divmod => "%Nat.divmod".
Extract Inlined Constant div => "%Nat.div".
Extract Inlined Constant modulo => "%Nat.modulo".
Extract Inlined Constant gcd => "%Nat.gcd".
Extract Inlined Constant sqrt => "%Nat.sqrt".
Extract Inlined Constant log2 => "%Nat.log2".

Extract Inlined Constant eqb => "%Nat.eqb".
Extract Inlined Constant leb => "%Nat.leb".
Extract Inlined Constant ltb => "%Nat.ltb".
Extract Inlined Constant compare => "%Nat.compare".
Extract Inlined Constant min => "%Nat.min".
Extract Inlined Constant max => "%Nat.max".
Extract Inlined Constant even => "%Nat.even".
Extract Inlined Constant odd => "%Nat.odd".

Extract Inlined Constant div2 => "%Nat.div2".
Extract Inlined Constant testbit => "%Nat.testbit".
Extract Inlined Constant shiftl => "%Nat.shiftl".
Extract Inlined Constant shiftr => "%Nat.shiftr".
Extract Inlined Constant land => "%Nat.land".
Extract Inlined Constant lor => "%Nat.lor".
Extract Inlined Constant ldiff => "%Nat.ldiff".
Extract Inlined Constant lxor => "%Nat.lxor".

Extract Inlined Constant iter => "%Nat.iter".
Extract Inlined Constant to_uint => "%Nat.to_uint".
Extract Inlined Constant to_hex_uint => "%Nat.to_hex_uint".
