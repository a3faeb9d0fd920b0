%% The folders simple, first, second and third each hold a version of the module `kept`.
-module(durable_tests).
-include_lib("eunit/include/eunit.hrl").
-include_lib("kernel/include/file.hrl").
-export([write_for_ever/1]).

durable_test_() ->
    logger:set_primary_config(level, none),
    [
        {timeout, 200, fun() ->
            file:delete("state"),
            load(first),
            Test()
        end}
     || Test <- [
            fun recovers/0, fun stays_small/0, fun refuses_damage/0, fun one_server_a_file/0,
            fun taken_over/0,
            fun upgrades_running/0, fun upgrades_simple/0, fun upgrades_file/0,
            fun needs_code_change/0, fun replays_only_own_events/0, fun survives_kills/0
        ]
    ].

load(Version) ->
    code:purge(kept),
    {module, kept} = code:load_abs(filename:join(Version, kept)).

try_start() -> gen_server:start(kept, {'Some', <<"state">>}, []).
start() -> {ok, Server} = try_start(), Server.
fill(Server, Keys) -> [#{} = gen_server:call(Server, {'Put', K, K}, infinity) || K <- Keys].
filled(Count, Scale) -> maps:from_list([{K, Scale * K} || K <- lists:seq(1, Count)]).
all(Server) -> gen_server:call(Server, 'All').

kill(Server) ->
    {links, Links} = process_info(Server, links),
    Monitors = [monitor(process, Process) || Process <- [Server | Links]],
    exit(Server, kill),
    [receive {'DOWN', Monitor, _, _, _} -> ok end || Monitor <- Monitors].

%% With this state the file gets events, and not whole states.
enlarge(Server) ->
    sys:replace_state(Server, fun(_) -> filled(2000, 1) end),
    fill(Server, lists:seq(2001, 2010)).

change_code(Server, Version) ->
    sys:suspend(Server),
    load(Version),
    Result = sys:change_code(Server, kept, old, []),
    sys:resume(Server),
    Result.

refusal() ->
    {ok, Before} = file:read_file("state"),
    {error, {bad_storage, File, Why}} = try_start(),
    ?assertEqual(filename:absname("state"), File),
    ?assertEqual({ok, Before}, file:read_file("state")),
    Why.

recovers() ->
    First = start(),
    fill(First, [1, 2, 3]),
    kill(First),
    ok = file:change_mode("state", 8#600),
    Second = start(),
    ?assertMatch({ok, #file_info{mode = 8#100600}}, file:read_file_info("state")),
    ?assertEqual(filled(3, 1), all(Second)),
    enlarge(Second),
    kill(Second),
    Third = start(),
    ?assertEqual(filled(2010, 1), all(Third)),
    gen_server:stop(Third).

%% Under another spelling of its name, the file is as it would be to another VM.
taken_over() ->
    First = start(),
    fill(First, [1, 2]),
    {ok, Second} = gen_server:start(kept, {'Some', <<"first/../state">>}, []),
    ?assertExit({{bad_storage, _, taken_over}, _}, fill(First, [9])),
    fill(Second, [3]),
    kill(Second),
    Third = start(),
    ?assertEqual(filled(3, 1), all(Third)),
    gen_server:stop(Third).

stays_small() ->
    Server = start(),
    Sizes = [
        begin
            gen_server:call(Server, {'Put', N rem 2, (1 bsl 80000) + N}),
            filelib:file_size("state")
        end
     || N <- lists:seq(1, 250)
    ],
    ?assert(lists:max(Sizes) < 1200000),
    Last = all(Server),
    kill(Server),
    Again = start(),
    ?assertEqual(Last, all(Again)),
    gen_server:stop(Again).

refuses_damage() ->
    Server = start(),
    fill(Server, [1, 2, 3]),
    {ok, Good} = file:read_file("state"),
    kill(Server),
    Refusal = fun(Bytes) -> ok = file:write_file("state", Bytes), refusal() end,
    [?assertEqual(torn, Refusal(binary:part(Good, 0, byte_size(Good) - Cut))) || Cut <- [1, 7, 30]],
    {repaired, Mended, _, _} = disk_log:open([{name, mended}, {file, "state"}]),
    ok = disk_log:close(Mended),
    Again = start(),
    ?assertEqual(filled(2, 1), all(Again)),
    gen_server:stop(Again),
    <<Front:(byte_size(Good) - 1)/binary, Last>> = Good,
    ?assertEqual(torn, Refusal(<<Front/binary, (Last + 1)>>)),
    ?assertEqual(torn, Refusal(<<Good/binary, "and more">>)),
    [?assertMatch({not_a_log_file, _}, Refusal(Bytes)) || Bytes <- [<<>>, <<"Dear diary, today I">>]],
    Framed = fun(Term) -> Bytes = term_to_binary(Term), {erlang:crc32(Bytes), Bytes} end,
    Logged = fun(Items) ->
        file:delete("state"),
        {ok, Log} = disk_log:open([{name, other}, {file, "state"}]),
        ok = disk_log:log_terms(Log, Items),
        ok = disk_log:close(Log),
        refusal()
    end,
    [?assertEqual(foreign, Logged(Items)) || Items <- [[], [hello], [{a, b}], [Framed({state, other, 0, #{}})]]],
    ?assertEqual({bad_state, 0}, Logged([Framed({state, kept, 0, #{1 => -1}})])).

one_server_a_file() ->
    Server = start(),
    refusal(),
    fill(Server, [1]),
    gen_server:stop(Server).

upgrades_running() ->
    Server = start(),
    enlarge(Server),
    ?assertEqual(ok, change_code(Server, second)),
    ?assertEqual(ok, change_code(Server, second)),
    fill(Server, [2011]),
    ?assertEqual(filled(2011, 10), all(Server)),
    ?assertMatch({error, {error, {bad_state, _}}}, change_code(Server, third)),
    ?assertMatch({error, {error, {bad_state, _}}}, change_code(Server, first)),
    load(second),
    kill(Server),
    Again = start(),
    ?assertEqual(filled(2011, 10), all(Again)),
    gen_server:stop(Again).

upgrades_simple() ->
    load(simple),
    Server = start(),
    fill(Server, [1, 2]),
    ?assertEqual(ok, change_code(Server, second)),
    ?assertEqual(filled(2, 10), all(Server)),
    gen_server:stop(Server).

upgrades_file() ->
    Server = start(),
    fill(Server, [1, 2]),
    kill(Server),
    load(third),
    ?assertEqual({bad_state, 0}, refusal()),
    load(second),
    gen_server:stop(start()),
    Again = start(),
    ?assertEqual(filled(2, 10), all(Again)),
    gen_server:stop(Again),
    load(first),
    ?assertEqual({bad_state, 1}, refusal()).

needs_code_change() ->
    Server = start(),
    enlarge(Server),
    load(second),
    ?assertExit({{bad_state, _}, _}, all(Server)),
    Again = start(),
    ?assertEqual(filled(2010, 10), all(Again)),
    gen_server:stop(Again).

replays_only_own_events() ->
    Server = start(),
    enlarge(Server),
    kill(Server),
    load(second),
    ?assertEqual(events_of_other_code, refusal()),
    load(first),
    gen_server:stop(start()),
    load(second),
    Again = start(),
    ?assertEqual(filled(2010, 10), all(Again)),
    gen_server:stop(Again).

%% Another VM prints each key once it is acknowledged. Its values make the state large after a while.
write_for_ever([]) ->
    Server = start(),
    Write = fun Write(Key) ->
        gen_server:call(Server, {'Put', Key, Key bsl 400}, infinity),
        io:format("~b~n", [Key]),
        Write(Key + 1)
    end,
    Write(map_size(all(Server)) + 1).

survives_kills() ->
    rand:seed(exsss, 2027),
    Rounds = list_to_integer(os:getenv("KILLS", "6")),
    lists:foreach(fun(_) -> survives_kill(rand:uniform(60)) end, lists:seq(1, Rounds)).

survives_kill(Updates) ->
    Arguments = ["-noshell", "+S", "1", "-pa", "first", "-eval", "durable_tests:write_for_ever([])"],
    Port = open_port({spawn_executable, os:find_executable("erl")}, [{args, Arguments}, {line, 99}, exit_status]),
    {os_pid, Vm} = erlang:port_info(Port, os_pid),
    Acknowledged = listen(Port, Vm, Updates, 0),
    {ok, _} = file:copy("state", "copy"),
    {ok, Server} = gen_server:start(kept, {'Some', <<"copy">>}, []),
    Found = all(Server),
    gen_server:stop(Server),
    ?assert(Acknowledged >= Updates),
    ?assertEqual([], [K || K <- lists:seq(1, Acknowledged), maps:get(K, Found, lost) =/= K bsl 400]).

listen(Port, Vm, Left, Last) ->
    [os:cmd("kill -KILL " ++ integer_to_list(Vm)) || Left =:= 0],
    receive
        {Port, {data, {eol, Key}}} -> listen(Port, Vm, Left - 1, list_to_integer(Key));
        {Port, {exit_status, _}} -> Last
    end.
