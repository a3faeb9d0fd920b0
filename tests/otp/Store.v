(* A server for store_tests.erl. *)
Require Import List ZArith String.
From Erlang Require Import GenServer.
Import ListNotations.

Record entry := { key : string; amounts : list Z }.
Inductive call := Put (entries : list entry) | All | Adder (n : Z).
Inductive reply := Done | Entries (entries : list entry) | Function (f : Z -> Z -> Z).
Inductive cast := Drop (count : nat) | Clear.

Definition store : server (list entry) (list entry) call reply cast := {|
  init entries := entries;
  handle_call request entries :=
    match request with
    | Put more => (Done, more ++ entries)
    | All => (Entries entries, entries)
    | Adder n => (Function (fun a => let m := (n * a)%Z in fun b => (m + b)%Z), entries)
    end;
  handle_cast request entries := match request with Drop n => skipn n entries | Clear => [] end;
|}.

Definition size (entries : list entry) := List.length entries.
