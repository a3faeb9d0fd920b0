(** As Library.v, for the copies that OrdersEx makes. *)

From Coq Require OrdersEx.

Import OrdersEx.Nat_as_OT.
Load "operations/Nat".
Import OrdersEx.Positive_as_OT.
Load "operations/Pos".
Import OrdersEx.N_as_OT.
Load "operations/N".
Import OrdersEx.Z_as_OT.
Load "operations/Z".

Extract Inlined Constant OrdersEx.Nat_as_OT.eq_dec => "%Nat.eqb".
Extract Inlined Constant OrdersEx.Nat_as_DT.eq_dec => "%Nat.eqb".
Extract Inlined Constant OrdersEx.Positive_as_OT.eq_dec => "%Pos.eqb".
Extract Inlined Constant OrdersEx.Positive_as_DT.eq_dec => "%Pos.eqb".
Extract Inlined Constant OrdersEx.String_as_OT.compare => "%String.compare".
