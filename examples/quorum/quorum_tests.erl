%% Three nodes on the loopback address. On each, a relay in front of the server stands for the
%% network: it drops, duplicates and delays what it gets.
-module(quorum_tests).
-include_lib("eunit/include/eunit.hrl").
-export([start_link/0, register_node/3, listen_port_please/2, address_please/3]).

-define(MEMBERS, ['A', 'B', 'C']).

cluster_test_() ->
    {timeout, 240, fun() ->
        Names = free_names(),
        [A, B, C] = [start(Member, Names) || Member <- ?MEMBERS],

        %% Cut off, C cannot take the lock, and the others can.
        Others = [node_of('A', Names), node_of('B', Names)],
        on(C, fun() -> [{erlang:set_cookie(Node, apart), erlang:disconnect_node(Node)} || Node <- Others] end),
        ?assertEqual('Busy', call(C, 'Lock')),
        acquire(A),

        %% B is killed, and remembers that A has its vote.
        Vm = on(B, fun os:getpid/0),
        unlink(B),
        Monitor = monitor(process, B),
        os:cmd("kill -KILL " ++ Vm),
        receive {'DOWN', Monitor, _, _, _} -> ok end,
        NewB = start('B', Names),
        on(C, fun() -> [erlang:set_cookie(Node, quorum) || Node <- Others] end),
        [?assertEqual('Busy', call(Peer, 'Lock')) || Peer <- [C, NewB, C]],
        ?assertEqual('Unlocked', call(A, 'Unlock')),
        acquire(C),
        ?assertEqual('Unlocked', call(C, 'Unlock')),

        %% Clients compete while a third of the messages are lost.
        [on(Peer, fun() -> relay ! {lose, 0.3} end) || Peer <- [A, NewB, C]],
        Inside = atomics:new(1, []),
        Clients = [spawn_monitor(fun() -> compete(Peer, Inside, 3) end) || Peer <- [A, NewB, C]],
        [receive {'DOWN', Client, _, _, Why} -> ?assertEqual(normal, Why) end || {_, Client} <- Clients],
        [peer:stop(Peer) || Peer <- [A, NewB, C]]
    end}.

compete(_, _, 0) ->
    ok;
compete(Peer, Inside, Turns) ->
    acquire(Peer),
    ?assertEqual(1, atomics:add_get(Inside, 1, 1)),
    timer:sleep(30),
    atomics:sub(Inside, 1, 1),
    ?assertEqual('Unlocked', call(Peer, 'Unlock')),
    compete(Peer, Inside, Turns - 1).

acquire(Peer) ->
    case call(Peer, 'Lock') of
        'Locked' -> ok;
        'Busy' -> timer:sleep(rand:uniform(300)), acquire(Peer)
    end.

call(Peer, Request) -> peer:call(Peer, gen_server, call, [quorum, Request, infinity], infinity).
on(Peer, Function) -> peer:call(Peer, erlang, apply, [Function, []], infinity).

%% A node is named after its port, and this module stands in for epmd.
start_link() -> ignore.
register_node(_, _, _) -> {ok, erlang:system_time(millisecond) rem 1000000 + 4}.
listen_port_please(Name, _) -> {ok, list_to_integer(lists:concat([Name]))}.
address_please(Name, _, _) -> {ok, {127, 0, 0, 1}, list_to_integer(Name), 6}.

free_names() ->
    Sockets = [Socket || _ <- ?MEMBERS, {ok, Socket} <- [gen_tcp:listen(0, [{ip, loopback}])]],
    Names = [integer_to_list(Port) || Socket <- Sockets, {ok, Port} <- [inet:port(Socket)]],
    lists:foreach(fun gen_tcp:close/1, Sockets),
    maps:from_list(lists:zip(?MEMBERS, Names)).

node_of(Member, Names) -> list_to_atom(maps:get(Member, Names) ++ "@127.0.0.1").

start(Member, Names) ->
    Arguments = [
        "+S", "1", "+sbwt", "none", "-setcookie", "quorum", "-connect_all", "false",
        "-start_epmd", "false", "-epmd_module", ?MODULE_STRING, "-pa", filename:absname("."),
        "-kernel", "inet_dist_use_interface", "{127,0,0,1}", "-kernel", "logger_level", "critical"
    ],
    {ok, Peer, _} = peer:start_link(#{
        name => maps:get(Member, Names), host => "127.0.0.1", longnames => true,
        connection => standard_io, args => Arguments, wait_boot => 60000
    }),
    on(Peer, fun() ->
        register(relay, spawn(fun() -> rand:seed(exsss, erlang:phash2(Member)), relay(0) end)),
        [AtA, AtB, AtC] = [{'Remote', relay, node_of(Other, Names)} || Other <- ?MEMBERS],
        File = <<(atom_to_binary(Member))/binary, ".log">>,
        {ok, Server} = quorum:start_link({'Build_config', Member, File, AtA, AtB, AtC}),
        unlink(Server)
    end),
    Peer.

relay(Loss) ->
    receive
        {lose, NewLoss} ->
            relay(NewLoss);
        Message ->
            [erlang:send_after(rand:uniform(20), quorum, Message) || _ <- [1, 2], rand:uniform() > math:sqrt(Loss)],
            relay(Loss)
    end.
