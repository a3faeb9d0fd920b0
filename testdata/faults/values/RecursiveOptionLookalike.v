(* A type of the user's that has the names of option, but is recursive, keeps its tags in the Elixir style. *)
(* build: coq2beam --style=elixir -m m RecursiveOptionLookalike.v depth *)
(* check: 2 = m:depth({some, {some, none}}), true = Raises(fun() -> m:depth({some, 7}) end) *)
Inductive option := Some (inner : option) | None.
Fixpoint depth (o : option) : nat := match o with Some inner => S (depth inner) | None => 0 end.
