(* Directives that are false, for --check to catch. *)
Require Import List ZArith Extraction.

Definition backwards (l : list nat) := rev l.
Extract Constant backwards => "lists:sort".

Definition same (z : Z) := z.
Extract Constant same => "erlang:min(%0, 100)".

Definition first (l : list nat) := hd 0 l.
Extract Constant first => "erlang:hd".

Definition size (l : list bool) := length l.
Extract Constant size => "lists:reverse".

Definition holds (p : nat -> bool) (l : list nat) := forallb p l.
Extract Constant holds => "lists:any".

Definition fine (n : nat) := n + 1.

Definition same_number (a b : nat) := (Nat.eq_dec a b, true).
Extract Constant Nat.eq_dec => "erlang:'=<'".
