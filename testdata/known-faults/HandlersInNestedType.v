(* A nested data type that holds handlers crosses in constant time, and their wrappers do not pile up. *)
(* build: coq2beam -m m HandlersInNestedType.v add *)
(* check: Run = fun(N) -> fun() -> lists:foldl(fun(_, L) -> m:add(L) end, 'Bottom', lists:seq(1, N)) end end, true = Work(Run(2000)) < 6 * Work(Run(500)) *)
From Erlang Require Import Process.
Inductive layers (A : Type) := Bottom | Layer (f : A -> Process nat) (r : layers (list A)).
Definition add (r : layers (list nat)) := Layer nat (fun x => ret x) r.
