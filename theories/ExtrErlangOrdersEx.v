(** The copies of [Nat], [Pos], [N] and [Z] that OrdersEx makes as keys for sets and maps. Without
    these directives [Nat_as_OT.compare] counts down to zero.

    ExtrErlang leaves this part out, because loading OrdersEx would add half to its load time. *)

From Coq Require OrdersEx.
From Erlang Require Export ExtrErlangString.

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
