# One small field of a record of three hundred is needed after the recursive call, or by a closure. The long list beside it must
# not wait in every frame or closure.
each() { for _ in $(seq 300); do echo "$1"; done; }
cat > Wide.v <<END
Require Import Arith List.
Record wide := { items : list nat $(printf '; x%d : nat' $(seq 300)) }.
Fixpoint make j size n := match j with 0 => Build_wide (rev (seq n size)) $(each n) | S i => make i size n end.
Fixpoint walk size n := match n with 0 => 0 | S k =>
  let w := make (n mod 2) size n in let x := x1 w in
  if length (items w) =? 1 then 0 else match walk size k with 0 => 1 | S r => r + x end end.
Definition adder (w : wide) := let x := x2 w in if length (items w) =? 1 then Nat.double else fun y => x + y.
Definition sum size n := fold_left (fun a f => f a) (rev (map (fun i => adder (make (i mod 2) size i)) (seq 0 n))) 0.
END
coq2beam -m m Wide.v walk sum make
erlc "$ROOT/tests/support/measure.erl"
erl -noshell -s measure main -extra '
    true = Live(fun() -> 124751 = m:walk(4000, 500) end) < 1000000,
    true = Live(fun() -> 124750 = m:sum(4000, 500) end) < 1000000'
