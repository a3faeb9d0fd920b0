(* Erlang.Map: adds keys that are numbers and keys that are binaries, then finds each. *)
(* coq2beam: Table.v numbers binaries *)
From Coq Require Import ZArith List.
From Erlang Require Import Binary Map.

Definition add_and_find {K} `{Key K} (keys : list K) : Z :=
  let (_, table) := fold_left (fun '(n, m) key => (n + 1, Map.add key n m)%Z) keys (0%Z, Map.empty) in
  fold_left (fun sum key => match Map.find key table with Some n => sum + n | None => sum end)%Z keys 0%Z.

Definition numbers (keys : list Z) := add_and_find keys.
Definition binaries (keys : list binary) := add_and_find keys.
