(* In the Elixir style, a function that gives `Some f` keeps its own arity when it goes to Erlang, in data or to a callback. *)
(* build: coq2beam --style=elixir -m m ElixirSomeFunction.v adders lend *)
(* check: [F] = m:adders(1), 6 = (F(2))(3), 3 = m:lend(fun(G) -> (G(1))(2) end) *)
Definition adders (k : nat) : list (nat -> option (nat -> nat)) := cons (fun x => Some (fun y => x + y + k)) nil.
Definition lend (g : (nat -> option (nat -> nat)) -> nat) := g (fun x => Some (fun y => x + y)).
Example coq_says : lend (fun g => match g 1 with Some h => h 2 | None => 0 end) = 3 := eq_refl.
