# Each local function maps the one before over a list. Four times as many give about four times the code.
size() {
    {
        echo 'Require Import List. Definition run (y : nat) (l : list nat) := let f0 := fun x => x * y in'
        for i in $(seq "$1"); do echo "let f$i := fun k => list_sum (map f$((i - 1)) (k :: l)) in"; done
        echo "f$1 y."
    } > Chain.v
    coq2beam -m m Chain.v run
    tr -d ' \n' < m.core | wc -c
}
small=$(size 20)
large=$(size 80)
test "$large" -lt $((6 * small))
