(** The operations of Bignums. The script `run` takes each directive here as the claim that the
    builtin gives the value of the function's result from the values of its arguments, as the
    library's own lemmas say. *)

From Coq Require Extraction.
From Bignums Require Import BigN BigZ.

Extract Inlined Constant BigN.zero => "%N.zero".
Extract Inlined Constant BigN.one => "%N.one".
Extract Inlined Constant BigN.succ => "%N.succ".
Extract Inlined Constant BigN.pred => "%N.pred".
Extract Inlined Constant BigN.add => "%N.add".
Extract Inlined Constant BigN.sub => "%N.sub".
Extract Inlined Constant BigN.mul => "%N.mul".
Extract Inlined Constant BigN.square => "%N.square".
Extract Inlined Constant BigN.sqrt => "%N.sqrt".
Extract Inlined Constant BigN.div_eucl => "%N.div_eucl".
Extract Inlined Constant BigN.div => "%N.div".
Extract Inlined Constant BigN.modulo => "%N.modulo".
Extract Inlined Constant BigN.gcd => "%N.gcd".
Extract Inlined Constant BigN.log2 => "%N.log2".
Extract Inlined Constant BigN.compare => "%N.compare".
Extract Inlined Constant BigN.even => "%N.even".
Extract Inlined Constant BigN.shiftl => "%N.shiftl".
Extract Inlined Constant BigN.shiftr => "%N.shiftr".
Extract Inlined Constant BigN.land => "%N.land".
Extract Inlined Constant BigN.lor => "%N.lor".
Extract Inlined Constant BigN.lxor => "%N.lxor".
Extract Inlined Constant BigN.ldiff => "%N.ldiff".
Extract Inlined Constant BigN.to_Z => "%N.to_Z".
Extract Inlined Constant BigN.of_pos => "%N.of_pos".

Extract Inlined Constant BigZ.succ => "%Z.succ".
Extract Inlined Constant BigZ.pred => "%Z.pred".
Extract Inlined Constant BigZ.add => "%Z.add".
Extract Inlined Constant BigZ.sub => "%Z.sub".
Extract Inlined Constant BigZ.mul => "%Z.mul".
Extract Inlined Constant BigZ.square => "%Z.square".
Extract Inlined Constant BigZ.div_eucl => "%Z.div_eucl".
Extract Inlined Constant BigZ.div => "%Z.div".
Extract Inlined Constant BigZ.modulo => "%Z.modulo".
Extract Inlined Constant BigZ.quot => "%Z.quot".
Extract Inlined Constant BigZ.rem => "%Z.rem".
Extract Inlined Constant BigZ.compare => "%Z.compare".

(** This builtin gives up on zero. *)
Extract Inlined Constant BigN.tail0 => "%N.tail0".

(** These two depend on the padding, but their difference does not. *)
Extract Inlined Constant BigN.Ndigits => "Ndigits".
Extract Inlined Constant BigN.head0 => "head0".
