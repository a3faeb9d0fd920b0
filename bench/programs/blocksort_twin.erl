%% Block-sorting compression and its inverse.
-module(blocksort_twin).
-export([run/1]).

run(N) -> tuple_to_list(lists:foldl(fun trial/2, {0, 0, 0}, lists:seq(0, N - 1))).

index(X, [X | _]) -> 0;
index(X, [_ | Rest]) -> 1 + index(X, Rest).

rotate(I, S) ->
    {Front, Back} = lists:split(I, S),
    Back ++ Front.

transform(S) ->
    Table = lists:sort([rotate(I, S) || I <- lists:seq(0, length(S) - 1)]),
    {index(S, Table), [lists:last(Row) || Row <- Table]}.

restore(Row, Column) ->
    Size = length(Column),
    follow(Size, Row, lists:sort(lists:zip(Column, lists:seq(0, Size - 1)))).

follow(0, _, _) -> [];
follow(N, Row, Links) ->
    {X, Next} = lists:nth(Row + 1, Links),
    [X | follow(N - 1, Next, Links)].

to_front(_, []) -> [];
to_front(Recent, [X | S]) -> [index(X, Recent) | to_front([X | lists:delete(X, Recent)], S)].

from_front(_, []) -> [];
from_front(Recent, [I | Ranks]) ->
    X = lists:nth(I + 1, Recent),
    [X | from_front([X | lists:delete(X, Recent)], Ranks)].

runs(S) ->
    lists:foldr(fun(X, [{N, X} | Rest]) -> [{N + 1, X} | Rest];
                   (X, Found) -> [{1, X} | Found]
                end, [], S).

expand(Runs) -> lists:append([lists:duplicate(N, X) || {N, X} <- Runs]).

alphabet() -> lists:seq(0, 15).

compress(S) ->
    {Row, Column} = transform(S),
    {Row, runs(to_front(alphabet(), Column))}.

decompress({Row, Runs}) -> restore(Row, from_front(alphabet(), expand(Runs))).

vocabulary() ->
    [[1, 2, 3, 0], [4, 5, 1, 6, 0], [7, 3, 3, 8, 0], [9, 10, 0], [11, 2, 12, 3, 13, 0],
     [14, 5, 15, 0], [1, 2, 5, 9, 0]].

block(0, _) -> [];
block(N, S) -> lists:nth(S rem 7 + 1, vocabulary()) ++ block(N - 1, (S * 21 + 5) rem 251).

trial(I, {Raw, Packed, Intact}) ->
    S = block(30, I rem 251),
    {_, Runs} = C = compress(S),
    {Raw + length(S), Packed + length(Runs),
     case decompress(C) of S -> Intact + 1; _ -> Intact end}.
