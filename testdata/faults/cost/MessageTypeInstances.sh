# Each type holds the one before at two instances. The test for such a message grows with the number of types, not of instances.
size() {
    {
        echo 'From Erlang Require Import Process. Inductive T0 (A : Set) : Set := K (a : A).'
        for i in $(seq "$1"); do
            echo "Inductive T$i (A : Set) : Set := L$i (a : T$((i - 1)) (list A)) | R$i (b : T$((i - 1)) (option A)) | N$i."
        done
        echo "Definition run : Process (T$1 nat) := receive."
    } > Layers.v
    coq2beam --emit=erl -m m Layers.v run
    tr -d ' \n' < m.erl | wc -c
}
small=$(size 16)
large=$(size 32)
test "$large" -lt $((3 * small))
