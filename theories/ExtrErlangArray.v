(** [PArray.array] as a persistent tree of Erlang tuples. *)

From Coq Require PArray.
From Erlang Require Export ExtrErlangInt63.
Import PArray.

Extract Constant array "'a" => "%array".

Extract Inlined Constant make => "%PArray.make".
Extract Inlined Constant get => "%PArray.get".
Extract Inlined Constant set => "%PArray.set".
Extract Inlined Constant default => "%PArray.default".
Extract Inlined Constant length => "%PArray.length".
Extract Inlined Constant copy => "%PArray.copy".
Extract Inlined Constant max_length => "%PArray.max_length".
