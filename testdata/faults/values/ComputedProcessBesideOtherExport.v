(* The form of a Process in a computed field does not depend on an unrelated export of the same type. *)
(* build: coq2beam -m m ComputedProcessBesideOtherExport.v job data *)
(* check: {'Build_pk', 1, P} = m:job(4), 4 = P(), {'Build_pk', 2, [5]} = m:data([5]) *)
From Erlang Require Import Process.
Record pk := { T : Type; label : nat; v : T }.
Definition job (n : nat) := {| label := 1; v := ret n |}.
Definition data (l : list nat) := {| label := 2; v := l |}.
