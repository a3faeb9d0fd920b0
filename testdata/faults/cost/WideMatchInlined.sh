# A projection of a wide record is used as often as the record has fields, and so is the test of an export's argument. The code
# grows with their sum.
size() {
    {
        echo 'Require Import ZArith List. Import ListNotations.'
        echo "Inductive wide := Wide ($(seq -s ' ' -f 'f%g' "$1") : Z)."
        echo "Definition first w := match w with Wide a $(seq -s ' ' -f 'x%g' 2 "$1") => a end."
        echo "Definition run (g : Z -> wide) := [$(seq -s ';' -f 'first (g %g%%Z)' "$1")]."
        for i in $(seq "$1"); do echo "Definition tag$i (w : wide) := (w, $i%Z)."; done
    } > Wide.v
    coq2beam -m m --style=elixir Wide.v run $(seq -f 'tag%g' "$1")
    wc -c < m.core
}
small=$(size 60)
large=$(size 240)
test "$large" -lt $((5 * small))
