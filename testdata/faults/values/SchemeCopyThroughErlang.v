(* From a Scheme dump, a copy's constructor is taken by a match on the original, also if only Erlang carries it there. *)
(* build: coqc SchemeCopyThroughErlang.v && miniml2core -m m m.scm > m.core && erlc m.core *)
(* check: 'True' = m:open(m:packed()) *)
Require Extraction.
Module A. Inductive t := Now | Later (b : bool). End A.
Module B. Include A. End B.
Inductive pack := Pack (S : Type) (state : S) (view : S -> bool).
Definition open (p : pack) := match p with Pack _ s view => view s end.
Definition packed := Pack B.t (A.Later true) (fun s => match s with B.Now => false | B.Later b => b end).
Extraction Language Scheme.
Extraction "m.scm" open packed.
