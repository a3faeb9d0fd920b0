(** [PrimFloat.float] as an Erlang float, or the atom [infinity], [neg_infinity] or [nan]. *)

From Coq Require PrimFloat FloatClass.
From Erlang Require Export ExtrErlangInt63.

Extract Inlined Constant PrimFloat.float => "%float".

(** These are the default representations; naming them overrides ExtrOCamlFloats'. *)
Extract Inductive PrimFloat.float_comparison => "float_comparison" ["FEq" "FLt" "FGt" "FNotComparable"].
Extract Inductive FloatClass.float_class => "float_class"
  ["PNormal" "NNormal" "PSubn" "NSubn" "PZero" "NZero" "PInf" "NInf" "NaN"].

Extract Inlined Constant PrimFloat.opp => "%PrimFloat.opp".
Extract Inlined Constant PrimFloat.abs => "%PrimFloat.abs".
Extract Inlined Constant PrimFloat.add => "%PrimFloat.add".
Extract Inlined Constant PrimFloat.sub => "%PrimFloat.sub".
Extract Inlined Constant PrimFloat.mul => "%PrimFloat.mul".
Extract Inlined Constant PrimFloat.div => "%PrimFloat.div".
Extract Inlined Constant PrimFloat.sqrt => "%PrimFloat.sqrt".

Extract Inlined Constant PrimFloat.eqb => "%PrimFloat.eqb".
Extract Inlined Constant PrimFloat.ltb => "%PrimFloat.ltb".
Extract Inlined Constant PrimFloat.leb => "%PrimFloat.leb".
Extract Inlined Constant PrimFloat.compare => "%PrimFloat.compare".
Extract Inlined Constant PrimFloat.Leibniz.eqb => "%PrimFloat.Leibniz.eqb".
Extract Inlined Constant PrimFloat.classify => "%PrimFloat.classify".

Extract Inlined Constant PrimFloat.of_uint63 => "%PrimFloat.of_uint63".
Extract Inlined Constant PrimFloat.normfr_mantissa => "%PrimFloat.normfr_mantissa".
Extract Inlined Constant PrimFloat.frshiftexp => "%PrimFloat.frshiftexp".
Extract Inlined Constant PrimFloat.ldshiftexp => "%PrimFloat.ldshiftexp".
Extract Inlined Constant PrimFloat.next_up => "%PrimFloat.next_up".
Extract Inlined Constant PrimFloat.next_down => "%PrimFloat.next_down".
