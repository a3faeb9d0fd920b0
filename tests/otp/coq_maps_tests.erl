-module(coq_maps_tests).
-include_lib("eunit/include/eunit.hrl").
-include("coq_maps.hrl").

agrees_with_coq_test() -> ?assertEqual(coq_maps:expected(), coq_maps:run(2027)).

is_an_erlang_map_test() ->
    ?assertEqual(#{<<"a">> => 2, <<"b">> => 1}, coq_maps:count([<<"a">>, <<"b">>, <<"a">>])),
    ?assertEqual(5050, coq_maps:total(maps:from_list([{N, N} || N <- lists:seq(1, 100)]))),
    ?assertEqual({'Some', 7}, coq_maps:look([1, 2], #{[1, 2] => 7})).

bad_values_decide_nothing_test() ->
    ?assertError(badarg, coq_maps:total([])),
    ?assertError(_, coq_maps:total(#{1 => 1.5})),
    ?assertError(_, coq_maps:total(#{1 => 1, 1.5 => 2})),
    ?assertError(_, coq_maps:look([1, 2.0], #{[1, 2] => 7})),
    ?assertError(_, coq_maps:count([<<"a">>, b])).

functions_take_all_their_arguments_test() ->
    #{'King' := F} = coq_maps:operators(10),
    ?assertEqual(23, F(2, 3)).

messages_are_tested_in_full_test() ->
    Tree = fun(Label) -> #{1 => {'Node', #{}, 'Leaf', {'Node', Label, 'Leaf', 'Leaf'}}} end,
    ?assertEqual({'Some', Tree(#{"a" => 1})}, coq_maps:parse(Tree(#{"a" => 1}))),
    [
        ?assertEqual('None', coq_maps:parse(Bad))
     || Bad <- [[], #{-1 => 'Leaf'}, #{1 => leaf}, Tree([]), Tree(#{a => 1}), Tree(#{"a" => -1})]
    ].
