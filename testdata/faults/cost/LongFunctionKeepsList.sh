# A long function, with many variables in use, is done with a list before its recursive call. The list must not wait in every
# frame, in the tuple that carries the variables from one piece of the function to the next.
cat > Long.v <<END
Require Import Arith List.
Fixpoint walk (f : nat -> nat) size n := match n with 0 => 0 | S k =>
  let l := rev (seq n size) in if length l =? 1 then 0 else let x0 := f n in
  $(for i in $(seq 220); do echo "let x$i := f x$((i - 1)) in"; done)
  if list_sum l =? x220 then 0 else match walk f size k with 0 => 1 | S r => r $(printf '+ x%d ' $(seq 40)) end end.
Definition run size n := walk (fun x => (x * x + n) mod 7) size n.
END
coq2beam -m m Long.v run
erlc "$ROOT/tests/support/measure.erl"
erl -noshell -s measure main -extra 'true = Live(fun() -> 52892 = m:run(4000, 500) end) < 1000000'
