# A table that is a field of a constant, and is read in many places, is printed once.
{
    echo "Require Import List. Import ListNotations."
    echo "Definition tables := ([1; 2], [$(for i in $(seq 400); do printf '%d; ' $((i % 10)); done) 0])."
    echo "Definition run l := ["
    for i in $(seq 400); do echo "nth (nth $((i % 9)) l $((i / 9 % 9)) + $((i / 81))) (snd tables) 0;"; done
    echo "0]."
} > Table.v
coq2beam -m m Table.v run
coq2beam -O0 -m plain Table.v run
test "$(wc -c < m.core)" -lt $((2 * $(wc -c < plain.core)))
