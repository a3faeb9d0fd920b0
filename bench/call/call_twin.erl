%% The loop of call.erl around an exported Erlang function.
-module(call_twin).
-export([run/1, clamp/3]).

run(N) -> [loop(N, 0)].

loop(0, Sum) -> Sum;
loop(N, Sum) -> loop(N - 1, Sum + ?MODULE:clamp(10, 200, N band 255)).

clamp(Low, _, X) when X < Low -> Low;
clamp(_, High, X) when X > High -> High;
clamp(_, _, X) -> X.
