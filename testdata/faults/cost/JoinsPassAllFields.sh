# A decoder reads many fields in the option monad, each with a default, and uses them all at the end.
# Four times as many fields give about four times the code.
size() {
    {
        echo 'Require Import ZArith List. Import ListNotations. Open Scope Z_scope.'
        echo 'Definition run (read : Z -> option Z) (version : Z) : option (list Z) :='
        for i in $(seq "$1"); do
            echo "match (if version <? $i then Some 0 else read $i) with None => None | Some x$i =>"
        done
        echo "Some [$(seq -s ';' -f 'x%g' "$1")]"
        for i in $(seq "$1"); do echo end; done
        echo .
    } > Fields.v
    coq2beam -m m Fields.v run
    wc -c < m.beam
}
small=$(size 40)
large=$(size 160)
test "$large" -lt $((6 * small))
erl -noshell -eval "{'Some', [1, 4, 9, 0 | _]} = m:run(fun(I) -> {'Some', I * I} end, 3),
    'None' = m:run(fun(100) -> 'None'; (I) -> {'Some', I} end, 160), halt()."
