(** The other types that operations take or give, as the prelude's. *)

From Coq Require Extraction Decimal Hexadecimal.

Extract Inductive list => "%list" ["%nil" "%cons"].
Extract Inductive option => "%option" ["%Some" "%None"].
Extract Inductive sumor => "%sumor" ["%Inleft" "%Inright"].
Extract Inductive comparison => "%comparison" ["%Eq" "%Lt" "%Gt"].
Extract Inductive Decimal.uint => "%decimal" ["%Nil" "%D0" "%D1" "%D2" "%D3" "%D4" "%D5" "%D6" "%D7" "%D8" "%D9"].
Extract Inductive Hexadecimal.uint => "%hex" ["%HNil" "%H0" "%H1" "%H2" "%H3" "%H4" "%H5" "%H6" "%H7" "%H8" "%H9"
  "%Ha" "%Hb" "%Hc" "%Hd" "%He" "%Hf"].
