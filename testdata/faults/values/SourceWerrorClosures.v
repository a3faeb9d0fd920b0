(* Optimised Erlang source passes erlc -Werror where closures on different types share one dispatch, as in Bignums. *)
(* build: coq2beam --emit=erl -m m SourceWerrorClosures.v digits && erlc -Werror m.erl *)
From Coq Require Import ZArith.
From Bignums Require Import BigN.
Definition digits (a b : N) := BigN.level (BigN.of_N a - BigN.of_N b)%bigN.
