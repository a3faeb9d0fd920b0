(* A callback with too many parameters raises, though its result is ignored. *)
(* build: coq2beam -m m CallbackTooWide.v run *)
(* check: 5 = m:run(fun(_) -> ok end), {'EXIT', _} = (catch m:run(fun(_, _) -> ok end)) *)
From Erlang Require Import Process.
Definition run (log : nat -> Process unit) : Process nat := log 1 ;; ret 5.
