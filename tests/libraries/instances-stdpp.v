From stdpp Require Import countable.
Ltac instance A ::= lazymatch A with Countable _ => apply _ | RelDecision _ => apply _ end.
