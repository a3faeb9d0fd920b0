%% Tests of Border.v.
-module(border_tests).
-include_lib("eunit/include/eunit.hrl").

arity_follows_the_type_test() ->
    ?assertEqual({10, 5, [0, 1, 4, 9]}, {border:staged(2, 2, 3), border:alias(2, 3), border:table()}),
    ?assertEqual([3], [N || {staged, N} <- border:module_info(exports)]).

functions_come_in_any_grouping_test() ->
    Sum = fun(A, B, C) -> 100 * A + 10 * B + C end,
    [?assertEqual(123, border:apply3(F))
     || F <- [Sum,
              fun(A) -> fun(B) -> fun(C) -> Sum(A, B, C) end end end,
              fun(A, B) -> fun(C) -> Sum(A, B, C) end end,
              fun(A) -> fun(B, C) -> Sum(A, B, C) end end]],
    ?assertEqual([9, 8], border:partly(fun erlang:'-'/2)),
    ?assertEqual(6, border:use({'Build_tools', fun(A) -> fun(B) -> A * B end end, []})).

functions_go_out_uncurried_test() ->
    {'Build_tools', Binary, [Ternary]} = Tools = border:toolbox(3),
    ?assertEqual({15, 7, 15}, {Binary(2, 3), Ternary(1, 2, 3), border:use(Tools)}),
    ?assertEqual(10, border:lend(fun(Operation) -> Operation(2, 3) end)).

plainly_bad_arguments_test() ->
    Good = [0, 1, -1, true, 255, (1 bsl 63) - 1, nan, "s", <<>>, 'None', {1, 2}, fun abs/1],
    Bad = [[-1, 1.5, 1.0, a], [0], [0.0], ['True'], [256, -1], [1 bsl 63, -1], [1, inf], [<<"s">>],
           ["s", <<1:1>>], [{'None'}, 'Some', {'Some', 1, 2}], [{1}, [1, 2]], [abs]],
    ?assertEqual(ok, apply(border, scalars, Good)),
    [?assertError(badarg, apply(border, scalars, tuple_to_list(setelement(I, list_to_tuple(Good), X))))
     || {I, Values} <- lists:enumerate(Bad), X <- Values].

bad_values_inside_raise_test() ->
    [begin
         ?assertError(_, border:count_all([1, X])),
         ?assertError(_, border:twice_all([1, X])),
         ?assertError(_, border:count_result(fun(ok) -> X end)),
         ?assertError(_, border:bits_inside({'Some', X}))
     end || X <- [-1, 1.5, a]],
    ?assertError(_, border:bits_inside({'Some', 0})),
    ?assertError(_, border:count_all([1 | 2])).

stack_traces_have_coq_names_test() ->
    Stack = try border:depth_of_tree({'Node', 'Leaf', twig}) catch error:_:Trace -> Trace end,
    ?assertMatch([{border, _, _, _} | _], Stack),
    ?assertEqual(do_depth_of_tree, element(2, hd(Stack))).

axioms_raise_when_reached_test() ->
    ?assertEqual(0, border:consult(false)),
    ?assertError({unimplemented_axiom, oracle}, border:consult(true)).
