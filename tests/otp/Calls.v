(* Foreign calls for calls_tests.erl. *)
Require Import List ZArith String.
From Erlang Require Import Process Binary.
Import ListNotations.

Definition reverse {A} (l : list A) := rev l.
Extract Constant reverse => "lists:reverse".
Parameter last_of : forall {A}, list A -> A.
Extract Constant last_of => "lists~last".
Parameter shout : binary -> binary.
Extract Constant shout => "Elixir.Loud:shout!".
Parameter fold : forall {A B}, (A -> B -> B) -> B -> list A -> B.
Extract Inlined Constant fold => "lists:foldl".
Parameter find_key : nat -> list (nat * bool) -> term.
Extract Constant find_key => "lists:keyfind(%0, 1, %1)".
Parameter constants : nat -> nat -> term.
Extract Constant constants =>
  "erlang:list_to_tuple([%1, -7, 2.5, 'it\'s', {a, [%0 | b]}, ""a\""b"", <<""bin"">>, %0])".
Parameter nth_proved : forall (n : nat) (l : list Z), n > 0 -> Z.
Extract Constant nth_proved => "lists:nth".

Definition louder text := shout text.
Definition look_up key pairs := find_key key pairs.
Definition filled a b := constants a b.
Definition ends (l : list Z) := (last_of l, last_of (reverse l)).
Definition second l := nth_proved 2 l (le_S _ _ (le_n 1)).
Definition digits (base : Z) (l : list Z) :=
  fold (fun digit => let d := (digit mod base)%Z in fun n => (n * base + d)%Z) 0%Z l.
Definition reverse_all := map (@reverse nat).

Inductive result (A : Type) := Success (value : A) | Failure (reason : atom).
Extract Inductive result => "result" ["ok" "error"].
Inductive date := Date (year month day : nat).
Extract Inductive date => "date" [""].
Parameter read_file : string -> Process (result binary).
Extract Constant read_file => "file:read_file".
Parameter weekday : date -> nat.
Extract Constant weekday => "calendar:day_of_the_week".
Definition file_size name := r <- read_file name ;; ret match r with Success _ b => Some (size b) | _ => None end.
Definition new_year (year : nat) := weekday (Date year 1 1).

Parameter table socket : Type.
Extract Constant table => "ets:table()".
Extract Constant socket => "port()".
Parameter new_table : Process table.
Extract Constant new_table => "ets:new(calls, [])".
Parameter insert : table -> nat * Z -> Process unit.
Extract Constant insert => "ets:insert".
Parameter for_each : forall {A}, (A -> Process unit) -> list A -> Process unit.
Extract Constant for_each => "lists:foreach".
Definition squares (l : list nat) :=
  t <- new_table ;; for_each (fun n => insert t (n, Z.of_nat (n * n))) l ;; ret t.
Definition same_socket (s : socket) := s.
