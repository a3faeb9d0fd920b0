(* A receive that is lifted into a monad transformer knows its type, though extraction casts it. *)
(* build: coq2beam -m m ReceiveInTransformer.v number numbers *)
(* check: self() ! [x], self() ! [1, 2], self() ! -1, self() ! 5, 5 = m:number(0), [1, 2] = m:numbers(0), {messages, [[x], -1]} = process_info(self(), messages) *)
From Erlang Require Import Process.
Definition ReaderT (M : Type -> Type) (A : Type) := nat -> M A.
Definition lift {M A} (m : M A) : ReaderT M A := fun _ => m.
Definition get : ReaderT Process nat := lift receive.
Definition get_all : ReaderT Process (list nat) := lift receive.
Definition number (n : nat) : Process nat := get n.
Definition numbers (n : nat) : Process (list nat) := get_all n.
