(* One root of each kind, and some things that cannot be roots. *)
Require Import List ZArith Extraction.

Inductive shape := dot | Circle (radius : nat).
Definition double (n : nat) := n + n.
Notation twice := double.
Notation twice_of n := (double n).
Polymorphic Definition identity (A : Type) (x : A) := x.
Definition λ' := 7.
Definition backwards (l : list nat) := rev l.
Extract Constant backwards => "lists:reverse".
Definition inlined (n : nat) := S n.
Extraction Inline inlined.

Module Up. Definition step (n : nat) := n + 1. End Up.
Module Down. Definition step (n : nat) := n - 1. End Down.

Module Type Number. Parameter value : nat. End Number.
Module Adder (N : Number). Definition add_it (n : nat) := n + N.value. End Adder.
Module Ten. Definition value := 10. End Ten.
Module AddTen := Adder Ten.

Lemma obvious : 1 = 1.
Proof. reflexivity. Qed.
