# An export sums a long list and then makes a foreign call, which calls the export again. The sum must not wait, with the
# list, until that call returns.
cat > Step.v <<'END'
Require Import Extraction List.
Parameter back : nat -> nat -> nat.
Extract Constant back => "cb:back/2".
Definition step (items : list nat) (size n : nat) := let s := list_sum items in let r := back size n in r + s.
END
cat > cb.erl <<'END'
-module(cb).
-export([back/2]).
back(_, 0) -> element(2, {erlang:garbage_collect(), element(2, process_info(self(), total_heap_size))});
back(Size, N) -> m:step([0 || _ <- lists:seq(1, Size)], Size, N - 1).
END
coq2beam -m m Step.v step
erlc cb.erl
words() { erl -noshell -eval "io:format(\"~w\", [cb:back($1, $1)]), halt()."; }
test "$(words 1200)" -lt $((8 * $(words 300)))
