(* A foreign call to a type test, such as erlang:is_atom, builds as Erlang source too. *)
(* build: coq2beam --emit=erl -m m DirectiveInGuard.v kind && erlc -Werror m.erl *)
(* check: [1, 2, 0] = [m:kind(T) || T <- [a, 7, []]] *)
From Erlang Require Import Process.
Parameter is_name is_count : term -> bool.
Extract Constant is_name => "erlang:is_atom".
Extract Constant is_count => "erlang:is_integer".
Definition kind (t : term) := if is_name t then 1 else if is_count t then 2 else 0.
