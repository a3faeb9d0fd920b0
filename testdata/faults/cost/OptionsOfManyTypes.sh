# Each of many polymorphic functions matches options of as many types. The code grows with their sum, and contents are still checked.
size() {
    {
        echo 'Require Import List. Import ListNotations. Definition g0 {A} (l : list (option A)) := 0.'
        for i in $(seq "$1"); do
            echo "Inductive t$i := A$i | B$i (x : nat)."
            echo "Fixpoint g$i {A} (l : list (option A)) :="
            echo "  match l with [] => 0 | Some _ :: r => S (g$((i - 1)) r) | None :: r => g$i r end."
        done
        for i in $(seq "$1"); do echo "Definition run$i (l : list (option t$i)) := g$1 l."; done
    } > Options.v
    # shellcheck disable=SC2046
    coq2beam --style=elixir -m m Options.v $(seq -f run%g "$1")
    wc -c < m.core
}
small=$(size 20)
large=$(size 80)
test "$large" -lt $((5 * small))
erl -noshell -eval "2 = m:run1([a1, nil, {b1, 3}]), 1 = m:run80([a80]), {'EXIT', _} = (catch m:run1([undefined])), halt()."
