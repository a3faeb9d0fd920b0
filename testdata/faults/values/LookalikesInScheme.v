(* In a Scheme dump, types with numbered names stay apart, and a true copy is still matched. *)
(* build: coqc -w none LookalikesInScheme.v; miniml2core alike.scm > m.core; core2beam m.core; miniml2core alike.json > j.core; core2beam j.core *)
(* check: [{'V3', 'V2', 'True', 'False'} = {M:pick('False'), M:pick('True'), M:forward('True'), M:forward('False')} || M <- [m, j]], 'V4' = m:next('V3') *)
Require Import Extraction.
Inductive early := V1 | V2.
Inductive late := V3 | V4.
Definition pick (b : bool) : if b then early else late := match b with true => V2 | false => V3 end.
Definition next (v : late) := match v with V3 => V4 | V4 => V3 end.
Definition back (v : early) := match v with V1 => V2 | V2 => V1 end.
Module Base. Inductive way := Ahead | Behind. End Base.
Module Copy. Include Base. Definition turn (w : way) := match w with Ahead => Behind | Behind => Ahead end. End Copy.
Definition hidden (b : bool) : if true then Copy.way else nat := Copy.turn (if b then Copy.Behind else Copy.Ahead).
Definition forward (b : bool) := match hidden b with Base.Ahead => true | Base.Behind => false end.
Extraction Language Scheme. Extraction "alike" pick next back forward.
Extraction Language JSON. Extraction "alike" pick next back forward.
