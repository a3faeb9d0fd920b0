(** [PrimString.string] as an Erlang binary. *)

From Coq Require PrimString.
From Erlang Require Export ExtrErlangInt63.

Extract Inlined Constant PrimString.string => "%pstring".

Extract Inlined Constant PrimString.max_length => "%PrimString.max_length".
Extract Inlined Constant PrimString.make => "%PrimString.make".
Extract Inlined Constant PrimString.length => "%PrimString.length".
Extract Inlined Constant PrimString.get => "%PrimString.get".
Extract Inlined Constant PrimString.sub => "%PrimString.sub".
Extract Inlined Constant PrimString.cat => "%PrimString.cat".
Extract Inlined Constant PrimString.compare => "%PrimString.compare".
