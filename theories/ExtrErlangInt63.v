(** [Uint63.int] and [Sint63.int] as the Erlang integers 0 to 2^63-1. *)

From Coq Require Uint63 Sint63.
From Erlang Require Export ExtrErlangZ.

Extract Inlined Constant PrimInt63.int => "%int63".

(** This is the default representation; naming it overrides ExtrOCamlInt63's. *)
Extract Inductive CarryType.carry => "carry" ["C0" "C1"].

Extract Inlined Constant PrimInt63.add => "%PrimInt63.add".
Extract Inlined Constant PrimInt63.sub => "%PrimInt63.sub".
Extract Inlined Constant PrimInt63.mul => "%PrimInt63.mul".
Extract Inlined Constant PrimInt63.mulc => "%PrimInt63.mulc".
Extract Inlined Constant PrimInt63.div => "%PrimInt63.div".
Extract Inlined Constant PrimInt63.mod => "%PrimInt63.mod".
Extract Inlined Constant PrimInt63.divs => "%PrimInt63.divs".
Extract Inlined Constant PrimInt63.mods => "%PrimInt63.mods".
Extract Inlined Constant PrimInt63.addc => "%PrimInt63.addc".
Extract Inlined Constant PrimInt63.addcarryc => "%PrimInt63.addcarryc".
Extract Inlined Constant PrimInt63.subc => "%PrimInt63.subc".
Extract Inlined Constant PrimInt63.subcarryc => "%PrimInt63.subcarryc".
Extract Inlined Constant PrimInt63.diveucl => "%PrimInt63.diveucl".
Extract Inlined Constant PrimInt63.diveucl_21 => "%PrimInt63.diveucl_21".

Extract Inlined Constant PrimInt63.eqb => "%PrimInt63.eqb".
Extract Inlined Constant PrimInt63.ltb => "%PrimInt63.ltb".
Extract Inlined Constant PrimInt63.leb => "%PrimInt63.leb".
Extract Inlined Constant PrimInt63.compare => "%PrimInt63.compare".
Extract Inlined Constant PrimInt63.ltsb => "%PrimInt63.ltsb".
Extract Inlined Constant PrimInt63.lesb => "%PrimInt63.lesb".
Extract Inlined Constant PrimInt63.compares => "%PrimInt63.compares".

Extract Inlined Constant PrimInt63.lsl => "%PrimInt63.lsl".
Extract Inlined Constant PrimInt63.lsr => "%PrimInt63.lsr".
Extract Inlined Constant PrimInt63.asr => "%PrimInt63.asr".
Extract Inlined Constant PrimInt63.land => "%PrimInt63.land".
Extract Inlined Constant PrimInt63.lor => "%PrimInt63.lor".
Extract Inlined Constant PrimInt63.lxor => "%PrimInt63.lxor".
Extract Inlined Constant PrimInt63.addmuldiv => "%PrimInt63.addmuldiv".
Extract Inlined Constant PrimInt63.head0 => "%PrimInt63.head0".
Extract Inlined Constant PrimInt63.tail0 => "%PrimInt63.tail0".

Extract Inlined Constant Uint63.to_Z => "%Uint63.to_Z".
Extract Inlined Constant Uint63.of_Z => "%Uint63.of_Z".
Extract Inlined Constant Uint63.of_pos => "%Uint63.of_pos".
Extract Inlined Constant Sint63.to_Z => "%Sint63.to_Z".
