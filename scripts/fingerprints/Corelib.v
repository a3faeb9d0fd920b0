(** As Library.v, for the copies in Rocq 9's core library. *)

From Corelib Require Extraction PosDef NatDef IntDef.

Import PosDef.Pos.
Load "operations/Pos".
Import NatDef.N.
Load "operations/N".
Import IntDef.Z.
Load "operations/Z".
