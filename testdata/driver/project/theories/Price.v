Require Import Base.
Definition price (n : nat) := n * base.
