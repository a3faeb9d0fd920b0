# Each alias is a pair of the one before. The test for a message grows with the number of aliases, and still sees every part.
size() {
    {
        echo 'From Erlang Require Import Process. Definition t0 (A : Set) := A.'
        for i in $(seq "$1"); do echo "Definition t$i (A : Set) := (t$((i - 1)) A * t$((i - 1)) A)%type."; done
        echo "Inductive message := Whole (x : t$1 nat) | Nothing."
        echo 'Definition run (t : term) : option message := of_term t.'
    } > Aliases.v
    coq2beam -m m Aliases.v run
    wc -c < m.core
}
small=$(size 6)
large=$(size 12)
test "$large" -lt $((4 * small))
erl -noshell -eval "Step = fun(_, {G, B}) -> {{G, G}, {G, B}} end, {Good, Bad} = lists:foldl(Step, {1, -1}, lists:seq(1, 12)),
    {'Some', _} = m:run({'Whole', Good}), 'None' = m:run({'Whole', Bad}), halt()."
