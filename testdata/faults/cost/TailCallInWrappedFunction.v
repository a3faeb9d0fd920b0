(* A loop that goes through a function that Erlang was given, and back to Erlang in tail position, runs in constant space, also
   if that function gives a Process. *)
(* build: coq2beam -m m TailCallInWrappedFunction.v handlers *)
(* check: Loop = fun Again(N) -> (hd(m:handlers(Again)))(N) end, true = Heap(fun() -> 0 = Loop(50000) end) < 20000 *)
From Erlang Require Import Process.
Definition handlers (next : nat -> Process nat) : list (nat -> Process nat) :=
  cons (fun n => match n with 0 => ret 0 | S k => next k end) nil.
