(* Erlang source made at -O0 passes erlc -Werror. On OTP 25 nowarn_opportunistic does not hold under -Werror. *)
(* build: coq2beam -O0 --emit=erl -m m SourceWerrorO0.v push && erlc -Werror m.erl *)
(* check: [1, 1, 2] = m:push(1, [2]) *)
Definition push (a : nat) (l : list nat) := let m := cons a l in match m with nil => m | cons x _ => cons x m end.
