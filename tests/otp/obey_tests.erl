-module(obey_tests).
-include_lib("eunit/include/eunit.hrl").
-include("obey.hrl").

machine_test_() ->
    logger:set_primary_config(level, none),
    [
        {spawn, fun() ->
            {ok, Server} = gen_server:start_link(obey, self(), []),
            ?assertEqual('Up', next()),
            Test(Server)
        end}
     || Test <- [
            fun clock/1, fun replies_later/1, fun checks_events/1, fun timers/1, fun monitors/1,
            fun jobs/1, fun sends/1, fun stops/1, fun functions/1
        ]
    ].

next() -> receive Message -> Message after 4000 -> silence end.
order(Server, Order) -> ?assertEqual('Done', gen_server:call(Server, Order)).

%% The server has reported nothing else.
quiet(Server) ->
    gen_server:cast(Server, 0),
    ?assertEqual({'Cast', 0}, next()).

clock(Server) ->
    Before = os:system_time(millisecond),
    {'Time', Now} = gen_server:call(Server, 'Now'),
    ?assert(Before =< Now andalso Now =< os:system_time(millisecond)).

replies_later(Server) ->
    Request = gen_server:send_request(Server, 'Later'),
    ?assertMatch({_, [{_, _}]}, sys:get_state(Server)),
    ?assertEqual(timeout, gen_server:wait_response(Request, 0)),
    order(Server, 'Wake'),
    ?assertEqual({reply, 'Done'}, gen_server:wait_response(Request, 4000)).

checks_events(Server) ->
    [
        ?assertEqual({error, {bad_request, Bad}}, gen_server:call(Server, Bad))
     || Bad <- [{'Watch', 1}, {'Pass', {'Registered', "a"}, 1}, {'Timer', -1, 0}]
    ],
    gen_server:cast(Server, -1),
    Server ! {'Ping', 1, #{1 => 2}},
    Server ! {timeout, make_ref(), {'$timer', 1}},
    Server ! {'DOWN', make_ref(), process, self(), normal},
    Server ! {'EXIT', Server, kill},
    Server ! {'Ping', 2, #{1 => true}},
    ?assertEqual({'Got', 2}, next()).

timers(Server) ->
    order(Server, {'Timer', 1, 1 bsl 70}),
    order(Server, {'Timer', 1, -5}),
    ?assertEqual({'Rang', 1}, next()),
    %% These two fire before the server sees that they are cancelled or replaced.
    sys:suspend(Server),
    Orders = [{'Timer', 2, 0}, {'Timer', 3, 0}, {'Cancel', 2}, {'Timer', 3, 60000}, {'Timer', 4, 20}],
    Requests = [gen_server:send_request(Server, Order) || Order <- Orders],
    sys:resume(Server),
    [{reply, 'Done'} = gen_server:wait_response(Request, 4000) || Request <- Requests],
    ?assertEqual({'Rang', 4}, next()),
    quiet(Server).

monitors(Server) ->
    [Watched, Dropped] = [spawn(timer, sleep, [infinity]) || _ <- [1, 2]],
    [order(Server, Order) || Order <- [{'Watch', Watched}, {'Watch', Watched}, {'Watch', Dropped}, {'Unwatch', Dropped}]],
    exit(Dropped, first),
    exit(Watched, second),
    ?assertEqual({'Gone', Watched, second}, next()),
    order(Server, {'Watch', Watched}),
    ?assertEqual({'Gone', Watched, noproc}, next()),
    quiet(Server).

jobs(Server) ->
    order(Server, {'Work', 1, 12}),
    ?assertEqual({'Result', 1, 144}, next()),
    order(Server, {'Work', 2, -3}),
    ?assertEqual({'Crashed', 2, -3}, next()).

sends(Server) ->
    order(Server, {'Pass', {'Registered', nobody}, 0}),
    register(obedient, Server),
    [
        begin
            order(Server, {'Pass', To, 7}),
            ?assertEqual({'Got', 7}, next())
        end
     || To <- [{'Pid', Server}, {'Registered', obedient}, {'Remote', obedient, node()}]
    ].

stops(Server) ->
    Monitor = monitor(process, Server),
    order(Server, 'Quit'),
    ?assertEqual({'DOWN', Monitor, process, Server, normal}, next()).

functions(Server) ->
    {'Function', F} = gen_server:call(Server, {'Adder', 10}),
    ?assertEqual(23, F(2, 3)).

bad_argument_test() -> ?assertEqual({error, {bad_argument, 1}}, gen_server:start(obey, 1, [])).
