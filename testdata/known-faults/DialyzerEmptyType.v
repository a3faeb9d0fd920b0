(* Dialyzer accepts the spec of an export whose type holds an empty type below its top. *)
(* build: coq2beam --emit=erl -O0 -m m DialyzerEmptyType.v count idle && erlc +debug_info m.erl && { dialyzer -q --build_plt --output_plt plt m.beam >findings; test -f plt; } && ! grep 'Invalid type specification' findings *)
From Erlang Require Import Process.
Definition count (l : list Empty_set) := length l.
Definition idle (n : nat) : Process Empty_set := forever (fun n => sleep n ;; ret n) n.
