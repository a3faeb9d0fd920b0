(* A function in stages gets its full arity where it is made, so what holds it crosses in constant time. One that Coq calls in stages still shares its first. *)
(* build: coq2beam -m m StagedAtTheBorder.v push push_all shared *)
(* check: [F, G, H] = m:push_all([3], m:push(2, [])), {9, 7, 8} = {F(0, 3), G(0, 3), H(0, 3)}, Push = fun(N) -> fun() -> lists:foldl(fun(K, L) -> m:push_all([K], m:push(K, L)) end, [], lists:seq(1, N)) end end, true = Work(Push(4000)) < 6 * Work(Push(1000)), {[K], _} = m:shared(2), 7 = K(0, 3), true = Work(fun() -> m:shared(2000) end) < 8 * Work(fun() -> m:shared(500) end) *)
Require Import List Arith. Import ListNotations.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Definition staged (k x : nat) := let s := cost x k in fun y => s + y + s.
Definition push (k : nat) (l : list (nat -> nat -> nat)) := staged k :: (fun x => let s := cost x k in fun y => s * y + s) :: l.
Definition push_all (ks : list nat) (l : list (nat -> nat -> nat)) := map staged ks ++ l.
Definition again (k x : nat) := let s := cost x k in fun y => s + s + y.
Definition shared (n : nat) := let l := rev [again n] in (l, flat_map (fun f => map (f n) (seq 0 n)) l).
