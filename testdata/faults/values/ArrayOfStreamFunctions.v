(* Functions that give streams have the arity of their type in an array that a callback gets. *)
(* build: coq2beam -m m ArrayOfStreamFunctions.v give read first *)
(* check: 5 = m:give(fun(A) -> [F] = m:read(A), m:first(F(2, 3)) end) *)
From Coq Require Import PArray Uint63.
CoInductive stream := Done | More (head : nat) (tail : stream).
Definition first (s : stream) := match s with More h _ => h | Done => 0 end.
CoFixpoint from (n : nat) : stream := More n (from (S n)).
Definition table := array (nat -> nat -> stream).
Definition read (a : table) := cons (get a 0%uint63) nil.
Definition give (k : table -> nat) := k (make 3%uint63 (fun a b => from (a + b))).
