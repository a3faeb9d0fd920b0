%% The cost of Map.add and Map.find: an Erlang client of Table.v.
-module(mapping).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) ->
    Keys = lists:seq(1, N),
    [table:numbers(Keys), table:binaries([integer_to_binary(Key) || Key <- Keys])].
