(* A function in a message has the usual form, though the dump does not show the type of another part, as of the Error in a result. *)
(* build: coq2beam -m m SentBesideUnusedType.v offer beside literal *)
(* check: ok = m:offer(1), receive {ok, F} -> 1 = F() end, {G, 'None'} = m:beside(2), 2 = G(), {H, 1.5} = m:literal(3), 3 = H() *)
From Coq Require Import Floats.
From Erlang Require Import Process Result.
Definition offer (k : nat) := me <- @self (result (Process nat) nat) ;; send me (Ok (ret k)).
Definition beside (k : nat) := to_term (ret k, @None nat).
Definition literal (k : nat) := to_term (ret k, 1.5%float).
