(* A copy of V2 in an existential package is V0 in a Scheme dump, as a copy of V1 would be, so the dump is refused by name. *)
(* build: coqc SchemeCopyInPackage.v && ! miniml2core -m m m.scm > m.core 2> log && grep -q '`V0` may be a copy.* `V1` or of `V2`' log *)
Require Import Extraction List.
Import ListNotations.
Module A. Inductive t := V1 | V2. Definition num (v : t) := match v with V1 => 1 | V2 => 2 end. End A.
Module B. Include A. End B.
Record pack := { T : Type; val : T; show : T -> nat }.
Definition packs :=
  [ {| val := 0; show := fun n => match n with 0 => 0 | S k => k end |}; {| T := A.t; val := B.V2; show := A.num |} ].
Definition run (u : unit) := map (fun p => show p (val p)) packs.
Extraction Language Scheme.
Extraction "m.scm" run.
