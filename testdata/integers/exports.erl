%% Compares the module m, from Exports.v, with own, which runs Coq's code on constructors.
-module(exports).
-export([check/0]).

z(N) -> answers:encode(plain, N).

nat(0) -> 'O';
nat(N) -> {'S', nat(N - 1)}.

ascii(C) -> list_to_tuple(['Ascii' | [element(1 + (C bsr I) band 1, {'False', 'True'}) || I <- lists:seq(0, 7)]]).

%% The heap is large, since collecting a long argument would count as work.
work(Module, Function, Args) ->
    Count = fun() -> element(2, process_info(self(), reductions)) end,
    Run = fun() -> Before = Count(), apply(Module, Function, Args), exit({work, Count() - Before}) end,
    {_, Monitor} = spawn_opt(Run, [monitor, {min_heap_size, 4000000}]),
    receive {'DOWN', Monitor, _, _, Why} -> {work, Work} = Why, Work end.

check() ->
    Edges = [z(S * N) || S <- [1, -1], N <- [0, 1, 4, 1 bsl 59, 1 bsl 116 - 1, 1 bsl 116, 1 bsl 2320 - 1, 1 bsl 2320]],
    Calls = [{F, [A]} || F <- [append_bit, many], A <- Edges]
        ++ [{sign_of_sum, [A, B]} || A <- Edges, B <- Edges]
        ++ [{churn, [nat(2), z(M), A]} || M <- [0, 97, -(1 bsl 130)], A <- Edges]
        ++ [{power, [z(A), z(B)]} || A <- [0, -1, 2, -7], B <- [-1, 0, 5, 2400], abs(A) + B < 2405]
        ++ [{F, [z(N)]} || F <- [shared_copies, walk, halve, least], N <- [0, 3, 2400]]
        ++ [{F, [nat(N)]} || F <- [one_more, at_most_three, residue], N <- [0, 2, 7]]
        ++ [{capital, [ascii(C)]} || C <- [0, $A, $a, 255]],
    [] = [Call || {F, Args} = Call <- Calls, apply(m, F, Args) =/= apply(own, F, Args)],

    %% An integer from Erlang is no number, at any depth.
    [] = [Call || {F, Args} = Call <- [{sign_of_sum, [z(0), 5]}, {sign_of_sum, [z(1), {'Zpos', {'XO', 2}}]},
                                       {sign_of_sum, [z(0), {'Zpos', 5}]}, {churn, [nat(1), z(97), 5]},
                                       {churn, [3, z(97), z(5)]}, {residue, [{'S', 3}]}, {capital, [$a]}],
                  not measure:raises(fun() -> apply(m, F, Args) end)],

    %% What takes Coq a step, or one for each of N, does so still.
    {'Zpos', Long} = z(1 bsl 100000),
    [] = [F || {F, Arg, Most} <- [{successor, Long, 500}, {append_bit, {'Zpos', Long}, 10000},
                                  {one_more, nat(100000), 10000}, {at_most_three, nat(100000), 10000},
                                  {shared_copies, z(20000), 1000000}, {walk, z(100000), 5000000},
                                  {halve, z(100000), 5000000}],
               work(m, F, [Arg]) > Most],

    %% Loops convert only at their ends.
    [] = [F || {F, Args, Most} <- [{churn, [nat(2000), z(2147483647), z(1)], 30000}, {least, [z(2000)], 40000},
                                   {residue, [nat(300)], 10000}, {power, [z(7), z(700)], 2000}],
               work(m, F, Args) > Most],
    ok.
