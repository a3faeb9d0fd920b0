# Fifteen functions wrap a continuation for each other. The optimised code is at most four times as large as at -O0.
{
    echo 'Require Import Arith.'
    keyword=Fixpoint
    for i in $(seq 0 14); do
        echo "$keyword g$i (n : nat) (k : nat -> nat) (s : nat * nat) {struct n} : option nat := match n with"
        echo "  0 => Some (k (fst s)) | S m => if fst s <? snd s then g$(((i + 1) % 15)) m (fun x => k (x + $((i % 9)))) (snd s, m)"
        echo "  else match g$((i * 3 % 15)) m k s with Some r => g$(((i + 2) % 15)) m k (r, m) | None => None end end"
        keyword=with
    done
    echo '. Definition run n := g0 n S (1, 2).'
} > Ring.v
coq2beam -m m Ring.v run
coq2beam -O0 -m plain Ring.v run
test "$(wc -c < m.beam)" -lt $((4 * $(wc -c < plain.beam)))
