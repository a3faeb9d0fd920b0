(* A sum with one large number is computed before a recursive call, or before a closure is made, and again after it. The first
   result must not wait in every frame or closure. *)
(* build: coq2beam -m m SharedBigSum.v frames closures *)
(* check: [true = Live(fun() -> Answer = m:F(1000) end) < 50000 || {F, Answer} <- [{frames, 500}, {closures, 500}]] *)
Require Import Arith NArith List.
Definition big (size : nat) : N := N.shiftl 1 (64 * N.of_nat size).
Definition busy (size : nat) := length (rev (seq 0 size)) =? 0.
Fixpoint walk size (x : N) n := match n with 0 => 0%N | S k =>
  let i := N.of_nat n in
  if ((x + i) mod 1000003 =? 0)%N then 0%N else if busy size then 0%N else
  let r := walk size x k in if (r =? 1000003)%N then 0%N else (r + (x + i) mod 2)%N end.
Definition step (x i : N) := if ((x + i) mod 1000003 =? 0)%N then N.succ else fun y => (y + (x + i) mod 2)%N.
Definition frames n := walk n (big n) n.
Definition closures n := let x := big n in fold_left (fun a f => f a) (rev (map (fun i => step x (N.of_nat i)) (seq 0 n))) 0%N.
