# There are as many receives as the type has constructors. The code grows with their sum, and the test is still a guard.
size() {
    {
        echo 'From Erlang Require Import Process. Inductive message :='
        for i in $(seq "$1"); do echo "| C$i (x : nat)"; done
        echo '. Definition run (p : pid message) : Process unit :='
        for _ in $(seq "$1"); do echo 'bind receive (fun m => bind (send p m) (fun _ =>'; done
        echo 'ret tt'
        for _ in $(seq "$1"); do echo '))'; done
        echo .
    } > Wide.v
    coq2beam -m m Wide.v run
    wc -c < m.core
}
small=$(size 20)
large=$(size 60)
test "$large" -lt $((4 * small))
test "$(grep -c prim_eval m.core)" = 0
erl -noshell -eval 'self() ! other, self() ! {list_to_atom("C7"), 1}, m:run(self()),
    {messages, [other, {_, 1}]} = process_info(self(), messages), halt().'
