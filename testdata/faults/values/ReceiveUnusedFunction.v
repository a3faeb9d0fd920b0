(* A receive of a function whose arity the dump does not show is refused, with the remedy. *)
(* build: ! coq2beam -m m ReceiveUnusedFunction.v is_function 2>errors && grep -q 'not fully known' errors *)
From Erlang Require Import Process.
Definition is_function (t : term) := match @of_term (nat -> nat) _ t with Some _ => true | None => false end.
