%% The cost of one small exported call: an Erlang loop around Clamp.v.
-module(call).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) -> [loop(N, 0)].

-spec loop(non_neg_integer(), integer()) -> integer().
loop(0, Sum) -> Sum;
loop(N, Sum) -> loop(N - 1, Sum + clamp:clamp(10, 200, N band 255)).
