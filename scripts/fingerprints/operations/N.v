(** Directives for the copy of [N] that was imported last: the operations that every copy has. *)

Extract Inlined Constant double => "%N.double".
Extract Inlined Constant succ_double => "%N.succ_double".
Extract Inlined Constant succ_pos => "%N.succ_pos".
Extract Inlined Constant sub => "%N.sub".
Extract Inlined Constant leb => "%N.leb".
Extract Inlined Constant compare => "%N.compare".
Extract Inlined Constant land => "%N.land".
Extract Inlined Constant lor => "%N.lor".
Extract Inlined Constant ldiff => "%N.ldiff".
Extract Inlined Constant lxor => "%N.lxor".
