# Each of forty local functions calls the one before and passes it to map. Translating them takes memory in proportion.
{
    echo 'Require Import List. Definition run (l : list nat) := let f0 := fun x : nat => x in let y0 := length l in'
    for i in $(seq 40); do
        echo "let y$i := nth y$((i - 1)) l 1 in"
        echo "let f$i := fun k => list_sum (map f$((i - 1)) (seq k y$i)) + f$((i - 1)) k in"
    done
    echo 'f40 1 + f40 2.'
} > Chain.v
coq2beam -m m Chain.v run
test "$(wc -c < m.beam)" -lt 100000
