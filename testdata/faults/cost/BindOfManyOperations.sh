# A free monad has forty operations and as many programs. The optimised code is at most four times as large as at -O0.
each() { for i in $(seq 40); do echo "${1//@/$i}"; done; }
{
    echo "Require Import Arith. Inductive prog A := Ret (a : A) $(each '| Op@ (n : nat) (k : nat -> prog A)')."
    echo "Fixpoint bind {A B} (m : prog A) (f : A -> prog B) := match m with Ret _ a => f a"
    echo "$(each '| Op@ _ n k => Op@ _ n (fun x => bind (k x) f)') end."
    echo "Fixpoint eval {A} (m : prog A) s := match m with Ret _ a => (a, s) $(each '| Op@ _ n k => eval (k (s + @)) (n * s)') end."
    echo 'Definition p0 (x : nat) := Ret _ x.'
    for i in $(seq 40); do
        echo "Definition p$i x := bind (Op$i _ x (Ret _)) (fun y => if y <? x then p$((i - 1)) y else p$((i / 2)) x)."
    done
    echo 'Definition run x := eval (p40 x) 1.'
} > Operations.v
coq2beam -m m Operations.v run
coq2beam -O0 -m plain Operations.v run
test "$(wc -c < m.beam)" -lt $((4 * $(wc -c < plain.beam)))
