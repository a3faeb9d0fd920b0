-module(bytes_tests).
-include_lib("eunit/include/eunit.hrl").

agrees_with_coq_test() ->
    ?assertEqual(
        bytes:expected(),
        {{bytes:decoded(bytes:samples()), bytes:encoded(bytes:points())}, bytes:read(bytes:texts())}
    ).

work(Function) ->
    {reductions, Before} = process_info(self(), reductions),
    Function(),
    {reductions, After} = process_info(self(), reductions),
    After - Before.

is_linear(Function) -> ?assert(work(fun() -> Function(16000) end) < 12 * work(fun() -> Function(2000) end)).

matching_is_linear_test() ->
    is_linear(fun(N) -> N = bytes:sum(binary:copy(<<1>>, N)) end),
    is_linear(fun(N) -> {[<<"a">> | _], []} = bytes:packets(binary:copy(<<1, 1, "a">>, N)) end),
    is_linear(fun(N) -> bytes:heads(binary:copy(<<1>>, N), N) end).

ordered_type_test() ->
    ?assertEqual(
        {[<<"a">>, <<"ab">>, <<"b">>], [{<<"a">>, 1}, {<<"ab">>, 2}, {<<"b">>, 1}]},
        bytes:sorted([<<"b">>, <<"ab">>, <<"a">>, <<"b">>])
    ).

bad_values_decide_nothing_test() ->
    [?assertError(_, bytes:F([<<"a">>, Bad])) || F <- [joined, framed, decoded, read], Bad <- ["b", 98, <<1:1>>]],
    [?assertError(_, bytes:encoded([Bad])) || Bad <- [-1, 1.0, <<"a">>, [97]]].
