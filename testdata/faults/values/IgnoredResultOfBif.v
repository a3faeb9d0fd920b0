(* A built-in function of Erlang that is called for its effect, which may be an error, draws no warning from erlc. *)
(* build: coq2beam -m m IgnoredResultOfBif.v go 2>log; test ! -s log *)
(* check: 1 = m:go([3], <<"12">>), true = Raises(fun() -> m:go([], <<"12">>) end), true = Raises(fun() -> m:go([3], <<"x">>) end) *)
From Erlang Require Import Process.
Parameter first : list nat -> Process nat.
Extract Constant first => "erlang:hd".
Parameter parse : term -> Process nat.
Extract Constant parse => "erlang:binary_to_integer".
Definition go (l : list nat) (t : term) : Process nat := first l ;; parse t ;; ret 1.
