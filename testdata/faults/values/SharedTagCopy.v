(* Two types have the tag `later` in different positions. A copy of one still takes the right branch, and a dump that cannot tell is refused. *)
(* build: coqc -w none SharedTagCopy.v; miniml2core --native -o m.core dump.json; core2beam m.core; if miniml2core -o n.core doubt.json 2>log; then exit 1; fi; grep -q 'leave in doubt' log *)
(* check: {3, 2} = m:both(true), {1, 2} = m:both(false), 3 = m:rank(later) *)
Require Extraction.
Module Job. Inductive state := Done | Failed | Waiting. End Job.
Module Mail. Inductive state := Sent | Held | Lost. End Mail.
Module Copy. Include Mail. End Copy.
Extract Inductive Job.state => "job" ["ok" "error" "later"].
Extract Inductive Mail.state => "mail" ["ok" "later" "lost"].
Definition rank s := match s with Job.Done => 1 | Job.Failed => 2 | Job.Waiting => 3 end.
Definition place s := match s with Mail.Sent => 1 | Mail.Held => 2 | Mail.Lost => 3 end.
Definition hidden (b : bool) : if b then Copy.state else Copy.state := match b with true => Copy.Lost | false => Copy.Sent end.
Definition both (b : bool) := (place (if b then hidden true else hidden false), place Mail.Held).
Definition own s := match s with Copy.Sent => 1 | Copy.Held => 2 | Copy.Lost => 3 end.
Definition veiled (b : bool) : if b then Mail.state else nat := match b with true => Mail.Held | false => 0 end.
Definition doubt := own (veiled true).
Extraction Language JSON.
Extraction "dump" rank both.
Extraction "doubt" rank doubt.
