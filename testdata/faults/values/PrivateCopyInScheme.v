(* A match takes the tags of both copies of a type, whose values Erlang never sees. *)
(* build: coqc -w none PrivateCopyInScheme.v; miniml2core -e run -o m.core copy.scm; core2beam m.core *)
(* check: {'True', 'False'} = {m:run([x, y]), m:run([])} *)
Require Import Extraction.
Module Base.
  Inductive chain := End | Link (rest : chain).
  Fixpoint grow {A} (l : list A) := match l with nil => End | cons _ r => match grow r with End => Link End | c => Link c end end.
End Base.
Module Copy.
  Include Base.
  Fixpoint last (seen : bool) (c : chain) := match c with End => seen | Link r => last true r end.
End Copy.
Definition run (l : list unit) := Copy.last false (Base.grow l).
Extraction Language Scheme.
Extraction "copy" run.
