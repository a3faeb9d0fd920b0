(** Part of ExtrErlangZ: Rocq 9's core library has its own copies of [Pos], [N] and [Z]. *)

From Corelib Require Extraction PosDef NatDef IntDef.

Import PosDef.Pos.
Load "operations/Pos".
Import NatDef.N.
Load "operations/N".
Import IntDef.Z.
Load "operations/Z".
