(* Functions have Erlang's form wherever they cross: in streams, arrays and records with a parameter. *)
(* build: coq2beam -m m FunctionsInContainers.v first adders table item boxed lazily forced *)
(* check: {'Some', F} = m:first(m:adders(1)), 6 = F(2, 3), {'Some', G} = m:item(m:table(4)), 9 = G(2, 3), {'Box', 1, H} = m:boxed(1), 6 = H(2, 3), {'Some', Later} = m:lazily(3), 4 = Later(), 5 = m:forced(fun() -> 5 end) *)
From Coq Require Import List Streams PArray Uint63.
Close Scope uint63_scope. Open Scope nat_scope.
Definition staged (k a : nat) : nat -> nat := let s := list_sum (k :: a :: nil) in fun b => s + b.
CoFixpoint adders (k : nat) : Stream (nat -> nat -> nat) := Cons (staged k) (adders (S k)).
Definition first {A} (s : Stream A) := Some (hd s).
Definition table (k : nat) := make 20%uint63 (staged k).
Definition item {A} (a : array A) := Some (get a 17%uint63).
Inductive box (A : Type) := Box (size : nat) (make : nat -> A).
Definition boxed (k : nat) : box (nat -> nat) := Box _ k (staged k).
Definition lazily (k : nat) : option (k >= 0 -> nat) := Some (fun _ => S k).
Definition forced (f : True -> nat) := f I.
