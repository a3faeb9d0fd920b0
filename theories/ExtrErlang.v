(** Native Erlang values for every type that has one. Each part can also be imported alone. *)

From Erlang Require Export ExtrErlangBasic ExtrErlangNat ExtrErlangZ ExtrErlangList ExtrErlangString.
From Erlang Require Export ExtrErlangInt63 ExtrErlangFloat ExtrErlangArray ExtrErlangPString.
