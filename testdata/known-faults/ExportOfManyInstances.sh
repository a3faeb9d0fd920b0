# Each type holds the one before at two instances, and the last holds functions. Translating an export of it takes memory
# that grows with the number of types, not of instances.
printf '#!/bin/sh\nexec env time -o %s/peak -f %%M %s "$@"\n' "$PWD" "${MINIML2CORE:-$ROOT/build/miniml2core}" > timed
chmod +x timed
peak() {
    {
        echo 'From Erlang Require Import Process. Inductive T0 A := K (a b : A).'
        for i in $(seq "$1"); do echo "Inductive T$i A := K$i (a : T$((i - 1)) (list A)) (b : T$((i - 1)) (option A))."; done
        echo "Definition run (x : T$1 (nat -> Process nat)) := x."
    } > Layers.v
    MINIML2CORE=$PWD/timed coq2beam -m m Layers.v run
    cat peak
}
small=$(peak 5)
large=$(peak 10)
test "$large" -lt $((3 * small))
