(* A Coq function that takes its arguments in stages reaches Erlang with its full arity, though it has first been through a polymorphic foreign call, a message or a server's state. *)
(* build: coq2beam -m m StagedViaForeign.v run srv *)
(* check: [F] = m:run(1), 7 = F(2, 3), {ok, S} = m:init(ok), {reply, {'Some', G}, _} = m:handle_call(ok, from, S), 7 = G(2, 3) *)
From Coq Require Import List.
From Erlang Require Import GenServer.
Parameter reverse : forall A, list A -> list A.
Extract Constant reverse => "lists:reverse".
Definition staged (k x : nat) := let s := fold_left plus (seq 0 x) k in fun y => s + s + y.
Definition run (k : nat) := reverse _ (staged k :: nil).
Definition srv : server unit (nat -> nat -> nat) unit (option (nat -> nat -> nat)) nat :=
  {| init _ := staged 1; handle_call r s := (Some s, s); handle_cast k s := staged k |}.
