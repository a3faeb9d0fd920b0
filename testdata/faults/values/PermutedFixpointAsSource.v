(* A definition that hands its parameters to a local fixpoint, which uses them in another order. *)
(* build: coq2beam --emit=erl -O0 -m m PermutedFixpointAsSource.v run && erlc -Werror m.erl *)
(* check: [1, 20, 300, 4] = m:run([4]) *)
Definition prefix (a b c : nat) : list nat -> list nat :=
  fix go l := match l with nil => cons c (cons a nil) | cons x nil => cons a (cons b (cons c l)) | cons _ rest => go rest end.
Definition run (l : list nat) := prefix 1 20 300 l.
