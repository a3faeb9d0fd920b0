(** The translator knows the copies of [Pos], [N] and [Z] in Rocq 9's core library by their code. *)

From Corelib Require Extraction PosDef NatDef IntDef.
