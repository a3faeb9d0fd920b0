(* A list of functions of two arguments crosses in constant time, though one is made from a function of one argument. *)
(* build: coq2beam -m m FunctionsOfUnknownDepth.v add *)
(* check: Run = fun(N) -> fun() -> lists:foldl(fun(_, L) -> m:add(fun(X) -> X end, L) end, [], lists:seq(1, N)) end end, true = Work(Run(2000)) < 6 * Work(Run(500)) *)
Definition add (g : nat -> nat) (l : list (nat -> nat -> nat)) := cons (fun _ => g) l.
