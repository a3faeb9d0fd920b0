(* A message that is the default of receive_fin is not taken for a result of variable or computed type. *)
(* build: coq2beam -m m ReceiveDefaultPolymorphic.v pick computed *)
(* check: 2 = m:pick(0), 7 = m:computed(0) *)
From Erlang Require Import Process.
Inductive message := Add (n : nat) | Stop.
Definition choose {A} (d : nat) (a b : A) : A := match receive_fin d Stop with Add _ => a | Stop => b end.
Definition pick (d : nat) := choose d 1 2.
Definition T (b : bool) : Type := if b then nat else bool.
Definition computed (d : nat) : T true := match receive_fin d Stop with Add n => n | Stop => 7 end.
