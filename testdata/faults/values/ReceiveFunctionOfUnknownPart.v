(* A function that is itself the message is called without its proof. *)
(* build: coq2beam -m m ReceiveFunctionOfUnknownPart.v serve 2>/dev/null *)
(* check: self() ! fun(N) -> N + 1 end, 2 = m:serve() *)
From Erlang Require Import Process.
Definition guarded := forall n, n > 0 -> nat.
#[export] Instance : Known guarded := known.
Definition serve : Process nat := f <- @receive guarded _ ;; ret (f 1 (le_n 1)).
