%% The cost of a call to a gen_server: an Erlang client of Tally.v.
-module(genserver).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) ->
    {ok, Server} = tally:start_link(0),
    Sum = add(Server, N),
    gen_server:stop(Server),
    [Sum].

-spec add(pid(), non_neg_integer()) -> integer().
add(Server, 0) ->
    gen_server:call(Server, 'Read');
add(Server, N) ->
    gen_server:call(Server, {'Add', N}),
    add(Server, N - 1).
