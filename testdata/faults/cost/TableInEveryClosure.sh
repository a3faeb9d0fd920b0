# A table that a constant binds with let, and that many of its closures read, is printed once.
{
    echo "Require Import List. Import ListNotations."
    echo "Definition lookups : list (nat -> nat) := let table := [$(for i in $(seq 400); do printf '%d; ' $((i % 10)); done) 0] in ["
    for i in $(seq 400); do echo "(fun x => nth (x + $((i % 9))) table x);"; done
    echo "S]. Definition run x := map (fun f => f x) lookups."
} > Table.v
coq2beam -m m Table.v run
test "$(wc -c < m.core)" -lt 250000
