(** The list functions that the Erlang VM has built in. A [list] is an Erlang list without any
    directive. [map], [fold_left] and the like stay Coq code, which the optimiser specialises. *)

From Coq Require List.
From Erlang Require Export ExtrErlangNat.

Extract Inlined Constant Datatypes.app => "%List.app".
Extract Inlined Constant Datatypes.length => "%List.length".
Extract Inlined Constant List.rev => "%List.rev".
Extract Inlined Constant List.rev_append => "%List.rev_append".
