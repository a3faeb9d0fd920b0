(* A function that is itself the message takes no proof from Erlang. *)
(* build: coq2beam -m m SentFunctionTakesProof.v offer *)
(* check: ok = m:offer(self(), 2), receive F -> 3 = F(1) end *)
From Erlang Require Import Process.
Definition offer (p : pid (forall n, n > 0 -> nat)) k := send p (fun n _ => n + k).
