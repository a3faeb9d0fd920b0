(* A definition called record_info, of two arguments, builds as Erlang source too, or is refused with a way out. *)
(* build: coq2beam --emit=erl -m m RootNamedRecordInfo.v info=run && erlc -Werror m.erl && coq2beam -O0 --emit=erl -m m RootNamedRecordInfo.v info=run && erlc -Werror m.erl *)
(* check: 5 = m:info(2) *)
Fixpoint record_info (a b : nat) := match a with 0 => b | S k => S (record_info k (b * 1 + k * 0)) end.
Definition run n := record_info n (S n).
