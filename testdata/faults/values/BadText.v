(* Characters outside their type decide no comparison, match or binary. *)
(* build: coq2beam -m m BadText.v same before starts keyword pack *)
(* check: {true, true, true, 1, 0, <<1, 2>>} = {m:same("ab", "ab"), m:before("ab", "b"), m:starts("a", "ab"), m:keyword("if"), m:keyword("iffy"), m:pack([1, 2])}, [true = Raises(F) || F <- [fun() -> m:same([97, nil], "ab") end, fun() -> m:same([1.0], [1]) end, fun() -> m:before([256], "a") end, fun() -> m:starts([x], [x]) end, fun() -> m:keyword([105, 102.0]) end, fun() -> m:keyword([105 | x]) end, fun() -> m:pack([[1], <<2>>]) end]], Long = lists:duplicate(100000, $z), true = Work(fun() -> m:before("a", Long), m:keyword(Long) end) < 20000 + Work(fun() -> Long end) *)
From Coq Require Import String.
From Erlang Require Import Binary.
Definition same := String.eqb.
Definition before := String.ltb.
Definition starts := String.prefix.
Definition keyword (s : string) := match s with "if"%string => 1 | "do"%string => 2 | _ => 0 end.
Definition pack := of_list.
