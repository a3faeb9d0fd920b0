%% The test's own process bids in Erlang, against a bidder from Coq.
-module(auction_tests).
-include_lib("eunit/include/eunit.hrl").

%% Answers each rival bid up to Limit, until the rival or this process has had enough.
bid(Price, Limit, Rival) ->
    auction ! {'Bid', self(), Price},
    receive
        {'Outbid', Higher} when Higher < Limit -> bid(Higher + 1, Limit, Rival);
        {'Outbid', _} -> lost;
        {'DOWN', Rival, process, _, 'None'} -> leading
    end.

contest(OurLimit, TheirLimit) ->
    House = auction:open(60000),
    House ! {'Bid', self(), -1000},
    House ! gossip,
    {_, Rival} = spawn_monitor(fun() -> exit(auction:bidder(House, TheirLimit)) end),
    Outcome = bid(2, OurLimit, Rival),
    ?assertEqual({messages, [{'Bid', self(), -1000}, gossip]}, process_info(House, messages)),
    Closed = monitor(process, House),
    House ! 'Close',
    receive {'DOWN', Closed, process, _, normal} -> {Outcome, Rival} end.

erlang_wins_test() ->
    ?assertMatch({leading, _}, contest(100, 10)),
    ?assertEqual(10, receive {'Won', Price} -> Price end).

coq_wins_test() ->
    {lost, Rival} = contest(10, 100),
    ?assertEqual({'Some', 11}, receive {'DOWN', Rival, process, _, Result} -> Result end).

silence_ends_it_test() ->
    Closed = monitor(process, auction:open(500)),
    receive {'DOWN', Closed, process, _, _} -> ?assertEqual(undefined, whereis(auction)) end.
