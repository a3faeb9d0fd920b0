(** OrdersEx with native keys. The translator knows its copies of [Nat], [Pos], [N] and [Z] by their
    code, so ExtrErlang does as well. *)

From Coq Require OrdersEx.
From Erlang Require Export ExtrErlangString.
