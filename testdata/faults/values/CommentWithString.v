(* A definition keeps its line in stack traces, and its doc, after a comment that quotes the end of a comment. *)
(* build: coq2beam -m m CommentWithString.v first *)
(* check: {'EXIT', {bad_value, [{m, first, 1, Place} | _]}} = (catch m:first([x])), 6 = proplists:get_value(line, Place) *)
From Coq Require Import List.
(** Stops at "*)" in the text. *)
Definition first (l : list nat) : nat := hd 0 l + 3.
