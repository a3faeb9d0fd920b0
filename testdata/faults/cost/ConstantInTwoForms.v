(* A constant that one export gives to Erlang, and another only computes with, is computed once. *)
(* build: coq2beam --plain -m m ConstantInTwoForms.v whole positive *)
(* check: First = Work(fun() -> m:positive('Tt') end), true = 20 * Work(fun() -> m:whole('Tt') end) < First, 'True' = m:positive('Tt') *)
Require Import ZArith List. Import ListNotations.
Fixpoint slow (n:nat) (a:Z) : Z := match n with O => a | S k => (slow k (slow k (a+1)) mod 1000003)%Z end.
Definition table : list Z := map (slow 12) [1;2;3;4;5]%Z.
Definition whole (_:unit) := table.
Definition positive (_:unit) := forallb (Z.ltb 0) table.
