(* A function that a polymorphic definition makes has the arity of each instance that leaves. *)
(* build: coq2beam -m m ConstantAtTwoArities.v unary binary *)
(* check: [F] = m:unary(3), 3 = F(0), [G] = m:binary(3), 7 = G(0, 4) *)
Definition always {A} (a : A) := cons (fun _ : nat => a) nil.
Definition unary (n : nat) := always n.
Definition binary (n : nat) := always (Nat.add n).
