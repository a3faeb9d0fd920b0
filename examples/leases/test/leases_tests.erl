-module(leases_tests).
-include_lib("eunit/include/eunit.hrl").
-export([upgrade/1]).

leases_test_() ->
    {foreach, fun start/0, fun(_) -> application:stop(leases) end, [
        fun excludes/0, fun expires/0, fun ends_with_its_holder/0, fun outlives_a_crash/0
    ]}.

start() ->
    logger:set_primary_config(level, none),
    file:delete("leases.log"),
    ok = application:start(leases).

call(Request) -> gen_server:call(lease, Request).

%% Another process, which holds the key until it is killed.
holder(Key, Milliseconds) ->
    Test = self(),
    Holder = spawn(fun() -> Test ! {self(), call({'Acquire', Key, Milliseconds})}, timer:sleep(infinity) end),
    receive {Holder, Reply} -> ?assertMatch({'Granted', _}, Reply) end,
    Holder.

eventually(Test) -> Test() orelse (timer:sleep(5) =:= ok andalso eventually(Test)).
is_forgotten(Key) -> not is_map_key(Key, element(2, sys:get_state(lease))).

excludes() ->
    Other = holder(<<"a">>, 60000),
    ?assertEqual('Busy', call({'Acquire', <<"a">>, 60000})),
    ?assertEqual('Released', call({'Release', <<"a">>})),
    ?assertEqual({'Held', Other}, call({'Holder', <<"a">>})),
    ?assertMatch({'Granted', _}, call({'Acquire', <<"b">>, 60000})),
    ?assertEqual('Released', call({'Release', <<"b">>})),
    ?assertEqual('Free', call({'Holder', <<"b">>})).

expires() ->
    holder(<<"a">>, 20),
    eventually(fun() -> is_forgotten(<<"a">>) end),
    ?assertMatch({'Granted', _}, call({'Acquire', <<"a">>, 60000})).

ends_with_its_holder() ->
    Stays = holder(<<"b">>, 60000),
    exit(holder(<<"a">>, 60000), kill),
    eventually(fun() -> is_forgotten(<<"a">>) end),
    ?assertEqual({'Held', Stays}, call({'Holder', <<"b">>})).

outlives_a_crash() ->
    Holder = holder(<<"a">>, 60000),
    holder(<<"b">>, 300),
    Server = whereis(lease),
    exit(Server, kill),
    eventually(fun() -> not lists:member(whereis(lease), [Server, undefined]) end),
    ?assertEqual({'Held', Holder}, call({'Holder', <<"a">>})),
    exit(Holder, kill),
    eventually(fun() -> is_forgotten(<<"a">>) andalso is_forgotten(<<"b">>) end).

%% Run this in version 1.0.0, with the folder of the application in version 2.0.0.
upgrade(Folder) ->
    start(),
    Holder = holder(<<"a">>, 60000),
    Server = whereis(lease),
    {ok, []} = release_handler:upgrade_app(leases, filename:absname(Folder)),
    ?assertEqual({'Held', Holder}, call({'Holder', <<"a">>})),
    ?assertMatch({'Build_counted', _, 1}, sys:get_state(Server)),
    exit(Holder, kill),
    eventually(fun() -> call({'Holder', <<"a">>}) =:= 'Free' end).
