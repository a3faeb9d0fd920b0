(* An export that hands back a function of a function, whose type is an alias, must still apply it. *)
(* build: coq2beam -m m MethodOfFunction.v combine *)
(* check: 7 = m:combine(fun(_, X, Y) -> X + Y end, fun(_, _) -> 'None' end, 3, 4) *)
Class Combine (A M : Type) := combine : (A -> A -> option A) -> M -> M -> M.
