(* A callback with too many parameters raises, whatever the type of the result that is ignored. Its effect is not lost in silence. *)
(* build: coq2beam -m m IgnoredCallbackTooWide.v run *)
(* check: 5 = m:run(fun(_) -> ok end), true = Raises(fun() -> m:run(fun(_, _) -> ok end) end) *)
From Erlang Require Import Process.
Definition run (log : nat -> Process term) : Process nat := log 1 ;; ret 5.
