-module(bytes_tests).
-include_lib("eunit/include/eunit.hrl").

agrees_with_coq_test() ->
    ?assertEqual(
        bytes:expected(),
        {{bytes:decoded(bytes:samples()), bytes:encoded(bytes:points())}, bytes:read(bytes:texts())}
    ).

%% The heap is large, since collections count as reductions too.
work(Function) ->
    Count = fun() -> Function(), exit(process_info(self(), reductions)) end,
    {_, Monitor} = spawn_opt(Count, [monitor, {min_heap_size, 4000000}]),
    receive {'DOWN', Monitor, _, _, Outcome} -> {reductions, Reductions} = Outcome, Reductions end.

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

operands_from_erlang_test() ->
    ?assertEqual(<<"abc">>, bytes:joined([<<"a">>, <<>>, <<"bc">>])),
    ?assertEqual(<<0, 1, "a", 0, 0>>, bytes:framed([<<"a">>, <<>>])),
    [{{{{{Split, Frames}, Folded}, Made}, Read}, Got}] = bytes:each(<<0, 1, 2, 3>>, 2, 16#10203),
    ?assertEqual({'Some', {<<0, 1>>, <<2, 3>>}}, Split),
    ?assertEqual({[<<2>>], <<3>>}, Frames),
    ?assertEqual([3, 2, 1, 0], Folded),
    ?assertEqual([<<2, 3>>, <<3, 2>>], Made),
    ?assertEqual([16#10203, 16#3020100], Read),
    ?assertEqual([{'Some', 16#102}, {'Some', 16#201}], Got).

bad_values_decide_nothing_test() ->
    [?assertError(_, bytes:F([<<"a">>, Bad])) || F <- [joined, framed, decoded, read], Bad <- ["b", 98, <<1:1>>]],
    [?assertError(_, bytes:encoded([Bad])) || Bad <- [-1, 1.0, <<"a">>, [97]]].
