(* The constant is an argument, which erlc follows into a function that squares it again and again. *)
(* build: timeout 15 coq2beam -O0 -m m SquaresOfArgument.v f *)
(* check: 4 = m:f(4) *)
Require Import ZArith. Open Scope Z_scope.
Definition tower (a z : Z) :=
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in let a := a * a + 1 in
  a mod z.
Definition f (z : Z) := if z =? 12345 then tower 3 z else z.
