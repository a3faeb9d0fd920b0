%% Runs the bank on one node and its clients on another. They talk over loopback, without epmd.
-module(bank_tests).
-include_lib("eunit/include/eunit.hrl").

-define(OWNERS, [<<"ann">>, <<"bob">>, <<"cy">>]).
-define(SERVER, 'bank@127.0.0.1').
-define(BANK, {bank, ?SERVER}).

two_nodes_test_() ->
    {timeout, 120, fun() ->
        {ok, Socket} = gen_tcp:listen(0, [{ip, loopback}]),
        {ok, Port} = inet:port(Socket),
        ok = gen_tcp:close(Socket),
        Common = ["-start_epmd", "false", "-erl_epmd_port", integer_to_list(Port),
                  "-setcookie", binary_to_list(binary:encode_hex(rand:bytes(16))),
                  "-kernel", "inet_dist_use_interface", "{127,0,0,1}", "-pa", filename:absname(".")],
        Server = start_node(bank, Common),
        Clients = start_node(clients, ["-dist_listen", "false" | Common]),
        true = peer:call(Server, erlang, apply, [fun open_bank/0, []], infinity),
        [peer:call(Clients, erlang, apply, [Step, []], infinity)
         || Step <- [fun trade/0, fun talk_nonsense/0, fun kill/0]],
        [peer:stop(Node) || Node <- [Clients, Server]]
    end}.

start_node(Name, Arguments) ->
    {ok, Peer, _} = peer:start_link(#{name => Name, host => "127.0.0.1", longnames => true,
                                      connection => standard_io, args => Arguments}),
    Peer.

open_bank() ->
    {ok, Supervisor} = bank_sup:start_link([{Owner, 1000} || Owner <- ?OWNERS]),
    unlink(Supervisor).

balances() -> [Money || Owner <- ?OWNERS, {'Amount', Money} <- [gen_server:call(?BANK, {'Balance', Owner})]].

%% Each client reports the transfers that went through, and those must explain every balance.
trade() ->
    Clients = [spawn_monitor(fun() -> exit({done, client(Seed)}) end) || Seed <- lists:seq(1, 50)],
    Done = lists:append([receive {'DOWN', Ref, _, _, End} -> {done, Moves} = End, Moves end || {_, Ref} <- Clients]),
    ?assert(length(Done) > 1000),
    ?assertEqual([1000 + lists:sum([N || {_, _, To, N} <- Done, To =:= Owner])
                       - lists:sum([N || {_, From, _, N} <- Done, From =:= Owner]) || Owner <- ?OWNERS],
                 balances()),
    ?assertEqual({'Amount', 3000}, gen_server:call(?BANK, 'Total')).

client(Seed) ->
    rand:seed(exsss, Seed),
    Anyone = fun() -> lists:nth(rand:uniform(length(?OWNERS)), ?OWNERS) end,
    Transfers = [{'Transfer', Anyone(), Anyone(), rand:uniform(600)} || _ <- lists:seq(1, 100)],
    [Transfer || Transfer <- Transfers, gen_server:call(?BANK, Transfer, infinity) =:= 'Done'].

talk_nonsense() ->
    Before = sys:get_state(?BANK),
    [begin
         gen_server:cast(?BANK, Nonsense),
         ?BANK ! Nonsense,
         ?assertEqual({error, {bad_request, Nonsense}}, gen_server:call(?BANK, Nonsense))
     end
     || Nonsense <- [{'Transfer', <<"ann">>, <<"bob">>, -5}, {'Transfer', <<"ann">>, <<"bob">>, 0.5},
                     {'Transfer', "ann", <<"bob">>, 5}, {'Open', mallory}, total]],
    ?assertEqual(Before, sys:get_state(?BANK)).

kill() ->
    Old = erpc:call(?SERVER, erlang, whereis, [bank]),
    exit(Old, kill),
    await_restart(Old),
    ?assertEqual([1000, 1000, 1000], balances()).

await_restart(Old) ->
    case supervisor:which_children({bank_sup, ?SERVER}) of
        [{bank, New, _, _}] when is_pid(New), New =/= Old -> ok;
        _ -> await_restart(Old)
    end.
