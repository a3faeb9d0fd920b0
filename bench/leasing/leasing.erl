%% Takes N leases and releases them: an Erlang client of the lease service.
-module(leasing).
-export([run/1, run/2]).

-spec run(non_neg_integer()) -> [integer()].
run(N) -> run(lease, N).

-spec run(module(), non_neg_integer()) -> [integer()].
run(Module, N) ->
    {ok, Server} = gen_server:start_link(Module, 'None', []),
    Keys = [integer_to_binary(Key) || Key <- lists:seq(1, N)],
    Granted = [ok || Key <- Keys, {'Granted', _} <- [gen_server:call(Server, {'Acquire', Key, 600000})]],
    Released = [ok || Key <- Keys, gen_server:call(Server, {'Release', Key}) =:= 'Released'],
    gen_server:stop(Server),
    [length(Granted), length(Released)].
