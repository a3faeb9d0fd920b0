(* The suite `source` expects errors to name the lines that have a comment `at:`. *)
Require Import ZArith List. Open Scope Z_scope.
From Erlang Require Import ExtrErlang.

(* Definition triple := 1. (* A comment and a string hide sentences: "End F. Definition odd." *)
*)
Axiom seq : Z -> Z -> list Z.
Extract Constant seq => "lists:seq".
Axiom missing : Z -> Z. (* at: missing *)

Section Inner.
  #[local] Definition triple (x : Z) := 3 * x. (* at: triple *)
End Inner.

Module Type S. Parameter k : Z. End S.
Module F (X : S).
  Definition scale (x : Z) := x * X.k. (* at: scale *)
End F.
Module K <: S with Definition k := 3. Definition k := 3. End K.
Module M := F K.

Fixpoint even (l : list Z) : Z := match l with nil => 0 | _ :: r => odd r end
with odd (l : list Z) : Z := (* at: odd *)
  match l with nil => 0 | x :: r => x - even r end.

Definition range (a : Z) := 0 :: seq a 1. (* at: range *)

Definition total (l : list Z) := (* at: total *)
  (fix go l := match l with nil => 0 | x :: r => x + go r end) l + 7.

Definition inlined (l : list Z) := match l with x :: _ => triple x - 1 | _ => 0 end.
Definition functor (l : list Z) := match l with x :: _ => 1 + M.scale x | _ => 0 end.
Definition mutual (l : list Z) := 1 + even l.
Definition foreign (a : Z) := length (range a).
Definition local (l : list Z) := 2 * total l.
Definition axiom (a : Z) := 1 + missing a. (* at: axiom *)
