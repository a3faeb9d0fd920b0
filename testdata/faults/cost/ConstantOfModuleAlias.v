(* A constant is computed once, though a dump repeats it for each alias and Include of its module. *)
(* build: coq2beam -m m ConstantOfModuleAlias.v a b c *)
(* check: First = Work(fun() -> m:a(1) end), true = 20 * Work(fun() -> {m:b(1), m:c(1)} end) < First, {4097, 4097} = {m:b(1), m:c(1)} *)
Require Import ZArith List. Import ListNotations.
Fixpoint slow (n:nat) (a:Z) : Z := match n with O => a | S k => (slow k (slow k (a+1)) mod 1000003)%Z end.
Module A. Definition table : list Z := map (slow 12) [1;2;3;4;5]%Z. End A.
Module B := A.
Module C. Include A. End C.
Definition a (i:nat) := nth i A.table 0%Z.
Definition b (i:nat) := nth i B.table 0%Z.
Definition c (i:nat) := nth i C.table 0%Z.
