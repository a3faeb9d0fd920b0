%% Tests of Actors.v. Each runs in a process of its own, and so starts with an empty mailbox.
-module(actors_tests).
-include_lib("eunit/include/eunit.hrl").

-define(ALONE(Name, Body), Name() -> {spawn, ?_test(Body)}).

mailbox() -> element(2, process_info(self(), messages)).
post(Messages) -> [self() ! M || M <- Messages].

?ALONE(effects_run_once_and_in_order_test_, begin
    ?assertEqual(8, actors:in_order()),
    ?assertEqual(8, actors:in_order()),
    ?assertEqual(lists:append(lists:duplicate(2, [1, 2, 2, 3, 3, 0, 4, 5, 6, 7])), mailbox())
end).

?ALONE(equal_effects_stay_apart_test_, begin
    post([1, 10, 5, 6]),
    ?assertEqual({9, 6}, {actors:difference(), actors:skip_one()}),
    {A, B} = actors:two_uniques(),
    {C, _} = actors:two_uniques(),
    ?assert(A < B andalso B < C)
end).

constants_are_cached_test() -> ?assertEqual(actors:cached(), actors:cached()).

?ALONE(receive_is_selective_test_, begin
    Others = [junk, {'Circle', 0}, {'Circle', 1.0}, {'Circle'}, {'Dot'}, {'Tagged', me, 'None'},
              {'Tagged', self(), {'Some', {true, "text"}}}],
    Good = {'Tagged', self(), {'Some', {true, <<"text">>}}},
    post(Others ++ [Good, 'Dot']),
    ?assertEqual({'Some', Good}, actors:take_shape(0)),
    ?assertEqual({'Some', 'Dot'}, actors:take_shape(0)),
    ?assertEqual('None', actors:take_shape(5)),
    ?assertEqual(Others, mailbox())
end).

?ALONE(recursive_types_are_checked_in_full_test_, begin
    Tree = fun(Label) -> {'Node', {'Node', 'Leaf', Label, 'Leaf'}, "", 'Leaf'} end,
    Others = [Tree("abc" ++ [256]), junk, [1, 2, -3], [1, 2 | 3], [1, 2, -3], [true]],
    post(Others ++ [Tree("abc"), [1, 2, 3]]),
    ?assertEqual([1, 2, 3], actors:take_numbers()),
    ?assertEqual({'Some', Tree("abc")}, actors:take_tree(0)),
    ?assertEqual('None', actors:take_tree(5)),
    ?assertEqual(Others, mailbox())
end).

?ALONE(a_long_mailbox_loses_nothing_test_, begin
    Others = [[1, 2, -N] || N <- lists:seq(1, 300)],
    post(Others ++ [[7]]),
    ?assertEqual([7], actors:take_numbers()),
    ?assertEqual(Others, mailbox())
end).

?ALONE(a_waiting_receive_keeps_what_does_not_fit_test_, begin
    erlang:send_after(5, self(), [1, 2, three]),
    erlang:send_after(20, self(), [1, 2, 3]),
    ?assertEqual([1, 2, 3], actors:take_numbers()),
    ?assertEqual([[1, 2, three]], mailbox())
end).

?ALONE(unused_and_polymorphic_messages_keep_their_types_test_, begin
    post([0, true, {'Two', 2, any}, 'Ack', 1, false]),
    ?assertEqual({1, {true, false}}, {actors:take_ack(), actors:take_two_bools()}),
    ?assertEqual([0, 1], mailbox())
end).

?ALONE(receive_fin_test_, begin
    post([junk, {'Add', 1, -2}, {'Add', 1, 2}, 'Stop', {'Add', 0, 0}, {'Add', 4, 0}, 'Ack']),
    ?assertEqual([3, 0], [actors:verlang(0) || _ <- [1, 2]]),
    ?assert(actors:verlang_message(0)),
    ?assertEqual([4, 7], [actors:verlang_value() || _ <- [1, 2]]),
    ?assertEqual({-1, false}, {actors:verlang(5), actors:verlang_message(5)}),
    ?assertEqual([true, false], [actors:verlang_alike(0) || _ <- [1, 2]]),
    post([{'Add', 5, 0}]),
    ok = actors:verlang_process(),
    ?assertEqual([junk, {'Add', 1, -2}, 5, 0], mailbox())
end).

?ALONE(names_test_, begin
    Pid = actors:start_counter(),
    ?assertEqual(Pid, whereis(counter)),
    ?assert(lists:member(Pid, element(2, process_info(self(), links)))),
    ?assertEqual([true, false], [actors:poke(Name) || Name <- ["counter", "nobody"]]),
    ok = actors:forget("counter"),
    ?assertEqual(undefined, whereis(counter)),
    Pid ! {'Report', self()},
    ?assertEqual(1, receive N -> N end),
    Pid ! 'Quit'
end).

?ALONE(monitors_test_, begin
    ?assertEqual({'Some', 3}, actors:last_words()),
    ?assertEqual('None', actors:unwatched(spawn(fun() -> ok end)))
end).

?ALONE(loops_take_constant_space_test_, begin
    Counter = spawn_link(fun actors:counter/0),
    [begin Counter ! {'Report', self()}, receive 0 -> ok end end || _ <- lists:seq(1, 20000)],
    Spinner = spawn(fun actors:spin/0),
    Busy = fun Busy() -> element(2, process_info(Spinner, reductions)) > 1000000 orelse Busy() end,
    Busy(),
    [begin
         garbage_collect(Pid),
         ?assertMatch({_, Words} when Words < 5000, process_info(Pid, total_heap_size))
     end || Pid <- [Counter, Spinner]],
    exit(Spinner, kill),
    Counter ! 'Quit'
end).

?ALONE(processes_cross_as_funs_test_, begin
    {'Some', Later} = actors:later(5),
    [Note] = actors:notes(),
    ?assertEqual([], mailbox()),
    ?assertEqual([ok, ok, ok], [Later(), Later(), Note(6)]),
    ?assertEqual(ok, actors:twice(fun() -> self() ! tick end)),
    ?assertEqual(ok, actors:each_of(fun(N) -> self() ! -N end)),
    ?assertEqual([5, 5, 6, tick, tick, -1, -2], mailbox()),
    ?assertError(badarg, actors:twice(3))
end).
