%% Table.v and its client in Erlang.
-module(mapping_twin).
-export([run/1]).

run(N) ->
    Keys = lists:seq(1, N),
    [add_and_find(Keys), add_and_find([integer_to_binary(Key) || Key <- Keys])].

add_and_find(Keys) -> find(Keys, add(Keys, 0, #{}), 0).

add([], _, Table) -> Table;
add([Key | Keys], N, Table) -> add(Keys, N + 1, Table#{Key => N}).

find([], _, Sum) ->
    Sum;
find([Key | Keys], Table, Sum) ->
    case Table of
        #{Key := N} -> find(Keys, Table, Sum + N);
        #{} -> find(Keys, Table, Sum)
    end.
