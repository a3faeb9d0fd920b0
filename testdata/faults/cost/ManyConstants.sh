# A module looks at the other persistent terms of the node once, and not once for each of its constants.
work() {
    {
        echo 'Require Import ZArith List. Import ListNotations. Open Scope Z_scope.'
        echo 'Fixpoint adders (n : nat) (k : Z) : list (Z -> Z) :='
        echo '  match n with O => [] | S m => (fun x => x + k) :: adders m (k + 1) end.'
        for i in $(seq "$1"); do echo "Definition c$i := adders 20 $i."; done
        echo "Definition run (x : nat) := [$(seq -s ';' -f 'nth x c%g (fun y => y) 1' "$1")]."
    } > Many.v
    coq2beam -m m Many.v run
    # As if other modules had stored their constants before.
    erl -noshell -eval "[persistent_term:put({other, I}, I) || I <- lists:seq(1, $2)], m:module_info(),
        {_, A} = process_info(self(), reductions), m:run(1), {_, B} = process_info(self(), reductions),
        io:format(\"~w\", [B - A]), halt()."
}
alone=$(work 20 0)
crowded=$(work 20 2000)
test "$((crowded - alone))" -lt $((10 * 2000))
