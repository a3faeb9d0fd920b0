(* False directives that only a demanding input reaches, or that show only deep in a result. *)
From Coq Require Import List ZArith.
From Erlang Require Import GenServer.
Import ListNotations.

Definition backwards (l : list nat) := rev l.
Extract Constant backwards => "lists:sort".

Definition back (l : list nat) (_ : l <> nil) := backwards l.

Record int := { unsigned : Z; in_range : (-1 < unsigned < 4294967296)%Z }.
Definition wrapped (z : Z) := (if z <? 2147483648 then z else z - 4294967296)%Z.
Extract Constant wrapped => "erlang:abs".
Definition signed (i : int) := wrapped (unsigned i).

Definition at_most_one (n : nat) := Nat.min n 1.
Extract Constant at_most_one => "erlang:min(%0, 0)".
Definition count {A} (same : forall a b : A, {a = b} + {a <> b}) x l := at_most_one (count_occ same l x).

Inductive result := Good (n : nat) | Bad (n : nat).
Extract Inductive result => "result" ["ok" "error"].
Definition tagged r := match r with Good n => n | Bad n => at_most_one (S n) end.

Definition pairs (n : nat) := (n, Some (fun a b => backwards [a; a + S b])).

CoInductive stream := Next (l : list nat) (rest : stream).
CoFixpoint grow l := Next (backwards l) (grow (length l mod 3 :: l)).
Definition lists := grow [].

Definition journal : server unit (list nat) unit (list nat) nat := {|
  init _ := [];
  handle_call _ entries := (backwards entries, entries);
  handle_cast entry entries := entry :: entries;
|}.
