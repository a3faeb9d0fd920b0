%% Rally.v in Erlang, which does not check the types of its messages.
-module(pingpong_twin).
-export([run/1]).

run(N) -> [pinger(spawn_link(fun ponger/0), N, 0)].

ponger() ->
    receive
        {ping, From, Count} ->
            From ! Count + 1,
            ponger();
        stop ->
            ok
    end.

pinger(Other, 0, Count) ->
    Other ! stop,
    Count;
pinger(Other, Rounds, Count) ->
    Other ! {ping, self(), Count},
    receive
        Next -> pinger(Other, Rounds - 1, Next)
    end.
