%% Tests of Calls.v.
-module(calls_tests).
-include_lib("eunit/include/eunit.hrl").

spellings_test() ->
    ?assertEqual({3, 1}, calls:ends([1, 2, 3])),
    ?assertEqual(<<"HI!">>, calls:louder(<<"hi">>)).

proofs_are_not_passed_test() -> ?assertEqual(8, calls:second([7, 8, 9])).

functions_test() ->
    ?assertEqual(123, calls:digits(10, [1, 12, 3])),
    ?assertEqual([[2, 1], []], calls:reverse_all([[1, 2], []])).

templates_test() ->
    ?assertEqual([{2, true}, false], [calls:look_up(K, [{1, false}, {2, true}]) || K <- [2, 3]]),
    ?assertEqual({2, -7, 2.5, 'it\'s', {a, [1 | b]}, "a\"b", <<"bin">>, 1}, calls:filled(1, 2)).

tags_test() ->
    ok = file:write_file("three", "abc"),
    ?assertEqual([{'Some', 3}, 'None'], [calls:file_size(Name) || Name <- ["three", "missing"]]),
    ?assertEqual(6, calls:new_year(2000)).

opaque_types_test() ->
    ?assertEqual([{2, 4}, {3, 9}], lists:sort(ets:tab2list(calls:squares([2, 3])))),
    Port = hd(erlang:ports()),
    ?assertEqual(Port, calls:same_socket(Port)),
    ?assertError(badarg, calls:same_socket(self())).
