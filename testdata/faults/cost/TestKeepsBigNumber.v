(* A test, a difference or a few bits are taken from large numbers before a recursive call, or before a closure is made, and
   only used after it. The numbers must not wait in every frame or closure. *)
(* build: coq2beam -m m TestKeepsBigNumber.v zero equal bits closures *)
(* check: [true = Live(fun() -> Answer = m:F(1000) end) < 50000 || {F, Answer} <- [{zero, 1999}, {equal, 1999}, {bits, 1}, {closures, 1000}]] *)
Require Import Arith NArith ZArith List.
Definition big (size n : nat) : N := (N.shiftl 1 (64 * N.of_nat size) + 256 * N.of_nat n)%N.
Definition busy (size : nat) := length (rev (seq 0 size)) =? 0.
Fixpoint zeros size n := match n with 0 => 0 | S k =>
  let none := (big size n =? 0)%N in
  if busy size then 0 else match zeros size k with 0 => 1 | S r => if none then r else 3 + r end end.
Fixpoint equals size n := match n with 0 => 0 | S k =>
  let gap := (Z.of_N (big size n) - Z.of_N (big size k))%Z in
  if busy size then 0 else match equals size k with 0 => 1 | S r => match gap with Z0 => r | _ => 3 + r end end end.
Fixpoint low size n := match n with 0 => 0%N | S k =>
  let word := N.land (big size n) 18446744073709551615 in
  if busy size then 0%N else match low size k with N0 => 1%N | r => (r + N.land word 255)%N end end.
Definition step (x : N) := let none := (x =? 0)%N in fun y => if none then y else S y.
Definition zero n := zeros n n.
Definition equal n := equals n n.
Definition bits n := low n n.
Definition closures n := fold_left (fun a f => f a) (rev (map (fun i => step (big n i)) (seq 0 n))) 0.
