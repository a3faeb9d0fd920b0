%% Counts ranked ballots by instant runoff.
-module(runoff_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    case count(lists:seq(0, 8), [], ballots(200, next(H + 1))) of
        {elected, C, Support, Out} ->
            loop(N - 1, lists:foldl(fun(X, Acc) -> mix(Acc, X) end, H, [C, Support | Out]));
        void -> loop(N - 1, mix(H, 1))
    end.

count([], _, _) -> void;
count(Standing, Out, Box) ->
    Tally = tally(Standing, Box),
    Scores = [{C, maps:get(C, Tally, 0)} || C <- Standing],
    Total = lists:sum([K || {_, K} <- Scores]),
    {Leader, Most} = extreme(fun erlang:'>'/2, Scores),
    {Loser, _} = extreme(fun erlang:'<'/2, Scores),
    if Total < 2 * Most -> {elected, Leader, Most, Out};
       true -> count(lists:delete(Loser, Standing), [Loser | Out], Box)
    end.

tally(Standing, Box) ->
    lists:foldl(fun({Votes, Ranking}, M) ->
                        case [C || C <- Ranking, lists:member(C, Standing)] of
                            [First | _] -> M#{First => maps:get(First, M, 0) + Votes};
                            [] -> M
                        end
                end, #{}, Box).

extreme(Better, [X | Rest]) ->
    lists:foldl(fun({_, K} = Y, {_, B} = Best) -> case Better(K, B) of true -> Y; false -> Best end end,
                X, Rest).

ballots(0, _) -> [];
ballots(K, Seed) -> [{1 + Seed rem 5, remove_dups(preferences(6, Seed))} | ballots(K - 1, next(Seed))].

preferences(0, _) -> [];
preferences(K, Seed) -> [Seed rem 9 | preferences(K - 1, Seed div 9)].

remove_dups([]) -> [];
remove_dups([X | Rest]) ->
    case lists:member(X, Rest) of
        true -> remove_dups(Rest);
        false -> [X | remove_dups(Rest)]
    end.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
