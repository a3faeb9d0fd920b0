(** Other usual ways to write the library's functions, MathComp's among them. The script `run`
    takes each directive here as the claim that the function equals that builtin on all arguments,
    and the tests check the claim against Coq. *)

From Coq Require Extraction BinNat BinInt DecimalString.

Module Variant.
  Fixpoint mul a b := match a with O => O | S p => mul p b + b end.
  Fixpoint pow a n := match n with O => 1 | S p => pow a p * a end.
  Fixpoint sub a b := match b with O => a | S q => match a with O => O | S p => sub p q end end.
  Fixpoint sub_after a b := match b with O => a | S q => pred (sub_after a q) end.
  Fixpoint sub_before a b := match b with O => a | S q => sub_before (pred a) q end.
  Fixpoint ltb a b := match b with O => false | S q => match a with O => true | S p => ltb p q end end.
  Fixpoint less a b :=
    match a, b with O, O => false | O, S _ => true | S _, O => false | S p, S q => less p q end.
  Fixpoint double n := match n with O => O | S p => S (S (double p)) end.
  Fixpoint odd n := match n with O => false | S p => negb (odd p) end.
  Fixpoint is_even n := match n with O => true | S p => is_odd p end
  with is_odd n := match n with O => false | S p => is_even p end.
  Fixpoint half n := match n with O => O | S p => half_up p end
  with half_up n := match n with O => O | S p => S (half p) end.
  Fixpoint modulo_succ d n := match n - d with O => n | S rest => modulo_succ d rest end.
  Fixpoint divide_succ d n q := match n - d with O => (q, n) | S rest => divide_succ d rest (S q) end.
  Fixpoint even n := match n with O => true | S p => negb (even p) end.

  Import DecimalString.
  Definition nat_text n := NilZero.string_of_uint (Nat.to_uint n).
  Definition nat_digits n := NilEmpty.string_of_uint (Nat.to_uint n).
  Definition positive_text p := NilZero.string_of_uint (BinPos.Pos.to_uint p).
  Definition positive_digits p := NilEmpty.string_of_uint (BinPos.Pos.to_uint p).
  Definition N_text n := NilZero.string_of_uint (BinNat.N.to_uint n).
  Definition N_digits n := NilEmpty.string_of_uint (BinNat.N.to_uint n).
  Definition Z_text z := NilZero.string_of_int (BinInt.Z.to_int z).
  Definition Z_digits z := NilEmpty.string_of_int (BinInt.Z.to_int z).
  Definition nat_of_text s := option_map Nat.of_uint (NilZero.uint_of_string s).
  Definition N_of_text s := option_map BinNat.N.of_uint (NilZero.uint_of_string s).
  Definition unsigned_of_text s := option_map BinInt.Z.of_uint (NilZero.uint_of_string s).
  Definition Z_of_text s := option_map BinInt.Z.of_int (NilZero.int_of_string s).
  Definition nat_of_digits s := option_map Nat.of_uint (NilEmpty.uint_of_string s).
  Definition N_of_digits s := option_map BinNat.N.of_uint (NilEmpty.uint_of_string s).
  Definition unsigned_of_digits s := option_map BinInt.Z.of_uint (NilEmpty.uint_of_string s).
  Definition Z_of_digits s := option_map BinInt.Z.of_int (NilEmpty.int_of_string s).
End Variant.

Extract Inlined Constant Variant.mul => "%Nat.mul".
Extract Inlined Constant Variant.pow => "%Nat.pow".
Extract Inlined Constant Variant.sub => "%Nat.sub".
Extract Inlined Constant Variant.sub_after => "%Nat.sub".
Extract Inlined Constant Variant.sub_before => "%Nat.sub".
Extract Inlined Constant Variant.ltb => "%Nat.ltb".
Extract Inlined Constant Variant.less => "%Nat.ltb".
Extract Inlined Constant Variant.double => "%Nat.double".
Extract Inlined Constant Variant.odd => "%Nat.odd".
Extract Inlined Constant Variant.even => "%Nat.even".
Extract Inlined Constant Variant.is_even => "%Nat.even".
Extract Inlined Constant Variant.is_odd => "%Nat.odd".
Extract Inlined Constant Variant.half => "%Nat.div2".
Extract Inlined Constant Variant.half_up => "%Nat.div2_up".
Extract Inlined Constant Variant.modulo_succ => "%Nat.modulo_succ".
Extract Inlined Constant Variant.divide_succ => "%Nat.divide_succ".
Extract Inlined Constant Variant.nat_text => "%Nat.to_string".
Extract Inlined Constant Variant.nat_digits => "%Nat.to_string".
Extract Inlined Constant Variant.positive_text => "%Pos.to_string".
Extract Inlined Constant Variant.positive_digits => "%Pos.to_string".
Extract Inlined Constant Variant.N_text => "%N.to_string".
Extract Inlined Constant Variant.N_digits => "%N.to_string".
Extract Inlined Constant Variant.Z_text => "%Z.to_string".
Extract Inlined Constant Variant.Z_digits => "%Z.to_string".
Extract Inlined Constant Variant.nat_of_text => "%N.of_text".
Extract Inlined Constant Variant.N_of_text => "%N.of_text".
Extract Inlined Constant Variant.unsigned_of_text => "%N.of_text".
Extract Inlined Constant Variant.Z_of_text => "%Z.of_text".
Extract Inlined Constant Variant.nat_of_digits => "%N.of_digits".
Extract Inlined Constant Variant.N_of_digits => "%N.of_digits".
Extract Inlined Constant Variant.unsigned_of_digits => "%N.of_digits".
Extract Inlined Constant Variant.Z_of_digits => "%Z.of_digits".
