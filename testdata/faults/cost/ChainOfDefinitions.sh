# Each definition calls the one before and passes it to map. Four times as many give about four times the code.
size() {
    {
        echo 'Require Import List. Definition f0 (y k : nat) := k.'
        for i in $(seq "$1"); do
            echo "Definition f$i y k := list_sum (map (f$((i - 1)) y) (seq k y)) + f$((i - 1)) y k."
        done
        echo "Definition run y := f$1 y 1 + f$1 y 2."
    } > Chain.v
    coq2beam -m m Chain.v run
    tr -d ' \n' < m.core | wc -c
}
small=$(size 30)
large=$(size 120)
test "$large" -lt $((6 * small))
