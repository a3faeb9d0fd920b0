(* Values that hold functions of several arguments cross in constant time. *)
(* build: coq2beam -m m BinaryFunctionsAtTheBorder.v dag push feed mach skip ops *)
(* check: {'Node', _, _} = m:dag(40), [F, G] = m:push(1, m:push(2, [])), {24, 25} = {F(2, 3), G(2, 3)}, Push = fun(N) -> fun() -> lists:foldl(fun m:push/2, [], lists:seq(1, N)) end end, true = Work(Push(4000)) < 6 * Work(Push(1000)), Feed = fun(N) -> fun() -> lists:foldl(fun(X, M) -> element(2, m:feed(M, X)) end, m:mach(N, 0), lists:seq(1, N)) end end, true = Work(Feed(4000)) < 6 * Work(Feed(1000)), Skip = fun(N) -> fun() -> lists:foldl(fun(_, S) -> m:skip(S) end, m:ops(0), lists:seq(1, N)) end end, true = Work(Skip(4000)) < 6 * Work(Skip(1000)) *)
Require Import List Streams.
Inductive tree := Leaf (f : nat -> nat -> nat) | Node (l r : tree).
Fixpoint dag (n : nat) : tree := match n with 0 => Leaf Nat.add | S k => let t := dag k in Node t t end.
Definition push (k : nat) (stack : list (nat -> nat -> nat)) := cons (fun x y => 10 * x + y + k) stack.
Inductive machine := M (count : nat) (step : nat -> bool -> option machine).
Fixpoint mach (fuel c : nat) : machine :=
  M c (fun x up => match fuel with 0 => None | S f => Some (mach f (if up then c + x else c)) end).
Definition feed (m : machine) (x : nat) := match m with M _ step => step x true end.
CoFixpoint ops (n : nat) : Stream (nat -> nat -> nat) := Cons (fun a b => a + b + n) (ops (S n)).
Definition skip (s : Stream (nat -> nat -> nat)) := tl s.
