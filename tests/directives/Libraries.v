(** The same for the functions of MathComp and std++. *)

From mathcomp Require ssrnat div.
From stdpp Require numbers.

Definition libraries (a b : nat) :=
  (ssrnat.addn a b, ssrnat.muln a b, ssrnat.subn a b, ssrnat.leq a b, ssrnat.odd a, ssrnat.double a, ssrnat.half a,
   ssrnat.uphalf a, div.edivn a b, div.modn a b, div.gcdn a b, numbers.Nat.le_dec b a, numbers.Nat.eq_dec a b).
