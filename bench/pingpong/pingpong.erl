%% Message passing: both processes are in Rally.v.
-module(pingpong).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) -> [rally:rally(N)].
