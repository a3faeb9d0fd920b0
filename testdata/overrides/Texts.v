(* Different things whose directives have one text. *)
From Erlang Require Import GenServer Process.
Require Import ZArith.

CoInductive stream := Next (n : nat) (later : stream) | Over.
Inductive chain := Link (n : nat) (rest : chain) | End.
Extract Inductive stream => "sequence" ["next" "over"].
Extract Inductive chain => "sequence" ["next" "over"].
CoFixpoint from n := Next n (from (S n)).
Definition second n := match from n with Next _ (Next m _) => m | _ => 0 end.
Definition one_link n := Link n End.

(* The text of one type is the name of another, which is not extracted. *)
Record pair := { first : nat; other : nat }.
Record span := { low : nat; high : nat }.
Extract Inductive pair => "pair" ["pair"].
Extract Inductive span => "pair" ["pair"].
Definition up_to n := {| low := 0; high := n |}.

Parameter magnitude : Z -> nat.
Parameter distance : Z -> Z.
Parameter fold_with : (nat -> nat -> nat) -> nat -> list nat -> nat.
Parameter fold_any : forall {A B}, (A -> B -> B) -> B -> list A -> B.
Extract Constant magnitude => "erlang:abs".
Extract Constant distance => "erlang:abs".
Extract Constant fold_with => "lists:foldl".
Extract Constant fold_any => "lists:foldl".
Definition calls z l := (magnitude z, distance z, fold_with Nat.add 0 l, fold_any cons nil l : list nat).

(* One constructor of one field, which Coq does not unbox, though no code builds or matches it. *)
Inductive token := Token (n : nat) with wallet := Wallet (t : token) (spare : nat).
Inductive ticket := Ticket (n : nat).
Extract Inductive ticket => "ticket" ["Ticket"].
Inductive plain := Plain (n : nat).
Definition keeper : server unit nat (token * ticket * plain) nat unit :=
  {| init _ := 0; handle_call _ s := (s, s); handle_cast _ s := s |}.
