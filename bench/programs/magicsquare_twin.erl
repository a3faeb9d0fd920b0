%% Finds three by three squares with equal sums, in a list comprehension.
-module(magicsquare_twin).
-export([run/1]).

run(N) ->
    {Count, H} = lists:foldl(fun step/2, {0, 0}, lists:seq(0, N - 1)),
    [Count, H].

step(K, {Count, H}) ->
    Found = squares(3 * K + 15 + K rem 4, lists:seq(K + 1, K + 10)),
    {Count + length(Found), lists:foldl(fun digest/2, H, Found)}.

squares(Total, Tiles) ->
    [[A, B, C, D, E, F, G, H, I]
     || {A, T1} <- selections(Tiles),
        {B, T2} <- selections(T1),
        {C, T3} <- completing(Total, A, B, T2),
        {D, T4} <- selections(T3),
        {G, T5} <- completing(Total, A, D, T4),
        {E, T6} <- selections(T5),
        {F, T7} <- completing(Total, D, E, T6),
        {H, T8} <- completing(Total, B, E, T7),
        {I, _} <- completing(Total, C, F, T8),
        G + H + I =:= Total].

completing(Total, X, Y, Tiles) -> [{Z, Rest} || {Z, Rest} <- selections(Tiles), X + Y + Z =:= Total].

selections([]) -> [];
selections([X | Rest]) -> [{X, Rest} | [{Y, [X | Others]} || {Y, Others} <- selections(Rest)]].

digest(Square, H) -> lists:foldl(fun(X, Acc) -> mix(Acc, X) end, H, Square).

mix(H, X) -> (H * 31 + X) rem 1000003.
