(* Erlang source passes erlc -Werror where a match takes the result of a BIF that erlc knows to be a boolean. *)
(* build: coq2beam --emit=erl -O0 -m m SourceWerrorForeignTest.v rank && erlc -Werror m.erl *)
(* check: 1 = m:rank(2, 1) *)
Require Extraction.
Parameter above : nat -> nat -> bool.
Extract Constant above => "erlang:>".
Definition rank a b := if above a b then 1 else 2.
