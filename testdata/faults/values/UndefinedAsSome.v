(* In the Elixir style a term outside an option's type is no Some, at any depth and in polymorphic code too. *)
(* build: coq2beam --style=elixir -m m UndefinedAsSome.v discounted count_numbers count_colours ask own; coq2beam --plain --style=elixir -m p UndefinedAsSome.v count_colours own; coq2beam --style=elixir -m any UndefinedAsSome.v count count_numbers *)
(* check: Item = #{'__struct__' => 'Elixir.M.Item', price => 1, discount => 2}, true = m:discounted(Item), false = m:discounted(Item#{discount := nil}), 2 = m:count_numbers([1, nil, 2]), 1 = m:count_colours([nil, red]), true = m:ask(fun(N) -> N end), 2 = m:own(3), {s, {s, o}} = p:own({s, o}), 2 = any:count([undefined, 1]), [{'EXIT', _} = (catch F()) || F <- [fun() -> m:discounted(Item#{discount := undefined}) end, fun() -> m:count_numbers([undefined]) end, fun() -> m:count_colours([false]) end, fun() -> p:count_colours([undefined]) end, fun() -> m:ask(fun(_) -> undefined end) end]] *)
Require Import List.
Record item := { price : nat; discount : option nat }.
Inductive colour := Red | Green.
Definition discounted i := match discount i with Some _ => true | None => false end.
Fixpoint count {A} (l : list (option A)) := match l with nil => 0 | Some _ :: l => S (count l) | None :: l => count l end.
Definition count_numbers (l : list (option nat)) := count l.
Definition count_colours (l : list (option colour)) := count l.
Definition ask (f : nat -> option nat) := if f 1 then true else false.
Definition own (n : nat) := count (map (fun k => Some (k * 1000)) (seq (Nat.min n 5) 2)).
