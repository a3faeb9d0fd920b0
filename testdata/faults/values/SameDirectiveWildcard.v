(* Two types share a directive's text and first tags, and a wildcard covers only what the shorter one has. *)
(* build: coq2beam -m m SameDirectiveWildcard.v flag rank pick *)
(* check: 5 = m:rank(ok), 4 = m:rank(error), 4 = m:rank(later), 1 = m:pick([later]), error = m:flag(0) *)
Require Import Extraction List.
Inductive two := Yes | No.
Inductive three := Good | Bad | Later.
Extract Inductive two => "result" ["ok" "error"].
Extract Inductive three => "result" ["ok" "error" "later"].
Definition flag (n : nat) := match n with 0 => No | _ => Yes end.
Definition rank (v : three) := match v with Good => 5 | _ => 4 end.
Definition pick (l : list three) := length (filter (fun v => match v with Good => false | _ => true end) l).
