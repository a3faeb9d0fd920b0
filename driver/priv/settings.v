(* Undoes each setting of the user's library that would change the dumps or Coq's answers. *)

Set Warnings "-all".
Unset Default Timeout.
Unset Implicit Arguments.
Unset Universe Polymorphism.
Unset Program Mode.
Unset Mangle Names.
Unset Silent.
Unset Ltac Debug.
Set Default Goal Selector "1".
Unset Printing All.
Set Printing Depth 1000000.
Set Printing Notations.
Set Printing Records.
Unset Printing Universes.
Set Printing Width 1000000.
Set Search Output Name Only.
Set Short Module Printing.

Extraction Language JSON.
Reset Extraction Blacklist.
Set Extraction AccessOpaque.
Set Extraction Optimize.
Set Extraction TypeExpand.
Set Extraction File Comment "".
Unset Extraction AutoInline.
Unset Extraction Conservative Types.
Unset Extraction KeepSingleton.
