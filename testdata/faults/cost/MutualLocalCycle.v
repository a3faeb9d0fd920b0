(* Local cofixpoints that mention each other and a variable are one ring of cells, also through a function. *)
(* build: coq2beam -m m MutualLocalCycle.v run; coq2beam -O0 -m o MutualLocalCycle.v run *)
(* check: [begin [2, 3, 0, 1, 2, 3, 0] = lists:sublist(M:run(0, 7), 7), true = Work(fun() -> M:run(2000, 2000) end) < 6 * Work(fun() -> M:run(500, 500) end) end || M <- [m, o]] *)
Require Import Arith Streams List.
Fixpoint cost (n a : nat) := match n with O => a | S k => cost k ((a * 7 + k) mod 11) end.
Fixpoint take (n : nat) (s : Stream nat) := match n with O => nil | S k => match s with Cons x r => x :: take k r end end.
Definition run w n :=
  take n (cofix a := Cons (cost w 2) b with b := Cons (cost w 3) (c 0)
          with c (k : nat) := match k with 0 => Cons 0 (c 1) | _ => Cons 1 a end for a).
