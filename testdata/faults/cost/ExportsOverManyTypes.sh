# Each type holds the one before and a function, and has an export. Four times as many take about four times the memory to translate.
printf '#!/bin/sh\nexec env time -o %s/peak -f %%M %s "$@"\n' "$PWD" "${MINIML2CORE:-$ROOT/build/miniml2core}" > timed
chmod +x timed
peak() {
    {
        echo 'Inductive T0 := Z0.'
        for i in $(seq "$1"); do
            echo "Inductive T$i := A$i (x : T$((i - 1))) | B$i (f : nat -> nat -> nat). Definition f$i x := A$i x."
        done
    } > Types.v
    # shellcheck disable=SC2046
    MINIML2CORE=$PWD/timed coq2beam -m m Types.v $(seq -f f%g "$1")
    cat peak
}
small=$(peak 125)
large=$(peak 500)
test "$large" -lt $((6 * small))
