(* Two long lists die in the branches of an `if`, and the recursion that follows goes through a function from Erlang. They must
   not stay in every frame. *)
(* build: coq2beam -m m StaleSlotPastCallback.v run *)
(* check: Call = fun(F) -> F(0) end, true = Live(fun() -> m:run(1200, 1200, Call) end) < 200000 *)
Require Import Arith List. Import ListNotations.
Fixpoint mk (n : nat) (a : list nat) := match n with 0 => a | S k => mk k (k :: a) end.
Fixpoint sum (l : list nat) (a : nat) := match l with [] => a | x :: r => sum r (a + x) end.
Fixpoint run (size n : nat) (call : (nat -> nat) -> nat) : nat := match n with 0 => 0 | S k =>
  let l := mk (size + n) [] in let m := mk size l in let a := sum l 0 + sum m 1 + sum (mk 3 []) n in
  let s := if a <? 3 then sum l 1 + sum m 2 else a in
  let r := call (fun _ => run size k call) in (s + s * r) mod 7 end.
