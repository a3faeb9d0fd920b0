(* A Process in a record is run, also where one instance of the record lies within another. *)
(* build: coq2beam -m m NestedInstanceProcess.v out into curried *)
(* check: {_, F, _} = m:out(1), {_, {_, G, _}, _} = F(1), 3 = G(2), 3 = m:into({'W', fun(A) -> {'D', {'W', fun(B) -> A + B end, 0}, 0} end, 0}), {_, H, _} = m:curried(1), {_, {_, K, _}, _} = H(1), 6 = K(2, 3) *)
From Erlang Require Import Process.
Record wrap (A : Type) := W { call : nat -> A; tag : nat }.
Inductive u := D (w : wrap (Process nat)) (n : nat).
Definition out (k : nat) : wrap u := W _ (fun a => D (W _ (fun x => ret (x + a)) 0) 1) k.
Definition into (w : wrap u) : Process nat := match call _ w 1 with D v _ => call _ v 2 end.
Inductive t := C (w : wrap (nat -> nat)) (n : nat).
Definition curried (k : nat) : wrap t := W _ (fun a => C (W _ (fun x y => x + y + a) 0) 1) k.
