(* A Fixpoint of computed type is not delayed because one of its branches gives a stream. *)
(* build: coq2beam -m m GadtEvalDelayed.v run computed *)
(* check: 4 = m:run(3), 8 = m:computed(1) *)
CoInductive stream := Cons (h : nat) (t : stream).
CoFixpoint zeros := Cons 0 zeros.
Inductive ex : Type -> Type := Pad (n : nat) : ex stream | Lit (n : nat) : ex nat | Add (a b : ex nat) : ex nat.
Fixpoint eval {A} (e : ex A) : A := match e with Pad n => Cons n zeros | Lit n => n | Add a b => eval a + eval b end.
Definition run (n : nat) : nat := eval (Add (Lit n) (Lit 1)).
Inductive ty := Stream | Nat | Pair (a b : ty).
Fixpoint den t : Type := match t with Stream => stream | Nat => nat | Pair a b => (den a * den b)%type end.
Fixpoint default t : den t := match t with Stream => Cons 1 zeros | Nat => 7 | Pair a b => (default a, default b) end.
Definition computed (n : nat) : nat := n + fst (default (Pair Nat Nat)).
