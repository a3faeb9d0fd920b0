%% Abstract interpretation over two value domains, with stores as association lists in which the
%% newest binding comes first.
-module(intervals_twin).
-export([run/1]).

-define(VARIABLES, [0, 1, 2, 3, 4]).
-define(LIMIT, 10000).

-record(domain, {const, plus, times, join, widen, leb, score}).

run(N) -> survey(N, N + 12345, 0, 0).

interval() ->
    #domain{const = fun(Z) -> {Z, Z} end,
            plus = fun({A, B}, {C, D}) -> {min(?LIMIT, A + C), min(?LIMIT, B + D)} end,
            times = fun({A, B}, {C, D}) -> {min(?LIMIT, A * C), min(?LIMIT, B * D)} end,
            join = fun({A, B}, {C, D}) -> {min(A, C), max(B, D)} end,
            widen = fun({A, B}, {C, D}) ->
                        {if C < A -> 0; true -> A end, if B < D -> ?LIMIT; true -> B end}
                    end,
            leb = fun({A, B}, {C, D}) -> C =< A andalso B =< D end,
            score = fun({A, B}) -> B - A end}.

parity() ->
    Join = fun(A, A) -> A; (_, _) -> any end,
    #domain{const = fun(Z) when Z rem 2 =:= 0 -> even; (_) -> odd end,
            plus = fun(even, X) -> X; (X, even) -> X; (odd, odd) -> even; (_, _) -> any end,
            times = fun(even, _) -> even; (_, even) -> even; (odd, odd) -> odd; (_, _) -> any end,
            join = Join,
            widen = Join,
            leb = fun(A, B) -> B =:= any orelse A =:= B end,
            score = fun(even) -> 0; (odd) -> 1; (any) -> 2 end}.

fetch(X, Store) ->
    {_, V} = lists:keyfind(X, 1, Store),
    V.

merge(F, A, B) -> [{X, F(fetch(X, A), fetch(X, B))} || X <- ?VARIABLES].

included(#domain{leb = Leb}, A, B) ->
    lists:all(fun(X) -> Leb(fetch(X, A), fetch(X, B)) end, ?VARIABLES).

eval(#domain{const = Const}, _, {lit, Z}) -> Const(Z);
eval(_, S, {var, X}) -> fetch(X, S);
eval(#domain{plus = Plus} = D, S, {plus, A, B}) -> Plus(eval(D, S, A), eval(D, S, B));
eval(#domain{times = Times} = D, S, {times, A, B}) -> Times(eval(D, S, A), eval(D, S, B)).

exec(D, {assign, X, E}, S) -> [{X, eval(D, S, E)} | S];
exec(D, {seq, A, B}, S) -> exec(D, B, exec(D, A, S));
exec(D, {either, A, B}, S) -> merge(D#domain.join, exec(D, A, S), exec(D, B, S));
exec(D, {loop, A} = Loop, S) ->
    S1 = exec(D, A, S),
    case included(D, S1, S) of
        true -> S;
        false -> exec(D, Loop, merge(D#domain.widen, S, S1))
    end.

score(#domain{const = Const, score = Score} = D, Program) ->
    S = exec(D, Program, [{X, Const(1)} || X <- ?VARIABLES]),
    lists:sum([Score(fetch(X, S)) || X <- ?VARIABLES]).

next(S) -> S * 48271 rem 2147483647.

program(0, S) ->
    {assign, S rem 5,
     case S div 5 rem 3 of
         0 -> {lit, S rem 11};
         1 -> {plus, {var, S div 15 rem 5}, {lit, S rem 7}};
         2 -> {plus, {times, {var, S div 15 rem 5}, {lit, 2}}, {var, S div 75 rem 5}}
     end};
program(Depth, S) ->
    case S rem 6 of
        0 -> {loop, program(Depth - 1, next(S))};
        1 -> {either, program(Depth - 1, next(S)), program(Depth - 1, next(S + 1))};
        _ -> {seq, program(Depth - 1, next(S)), program(Depth - 1, next(S + 1))}
    end.

survey(0, _, Widths, Parities) -> [Widths, Parities];
survey(N, S, Widths, Parities) ->
    P = program(6, S),
    survey(N - 1, next(S + 2), Widths + score(interval(), P), Parities + score(parity(), P)).
