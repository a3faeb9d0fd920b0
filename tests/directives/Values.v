(** A value of each type that has a native form. *)

From Coq Require Import ZArith String Ascii List Uint63 Floats.
From Erlang Require Import Binary.
Import ListNotations.

Definition numbers := (3%nat, 12%positive, 0%N, (- 2 ^ 64)%Z).
Definition text := ("a"%char, Byte.xff, "hi"%string).
Definition data := (true, Nat.eq_dec 1 2, tt, Some Lt, [1; 2]%nat).
Definition primitives := (Uint63.max_int, [1.5; -0; infinity; neg_infinity; nan]%float).

Definition binaries (b : binary) : list binary :=
  match b with
  | of_list [] => []
  | of_list (first :: rest) => ["hi"%binary; of_list (rest ++ [first]); slice b 1 5]
  end.
