(* A stream that one export gives to Erlang, and another only reads, is set up once. *)
(* build: coq2beam -m m StreamConstantTwice.v whole at_ *)
(* check: First = Work(fun() -> m:whole(ok) end), true = 20 * Work(fun() -> m:at_(1) end) < First, 32769 = m:at_(1) *)
Require Import ZArith List Streams. Import ListNotations.
Fixpoint slow (n:nat) (a:Z) : Z := match n with O => a | S k => (slow k (slow k (a+1)) mod 1000003)%Z end.
CoFixpoint from (z:Z) := Cons z (from (z+1)%Z).
Definition s : Stream Z := let x := slow 15 1 in from x.
Definition whole (_:unit) := s.
Definition at_ (i:nat) := Str_nth i s.
