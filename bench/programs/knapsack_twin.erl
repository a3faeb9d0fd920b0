%% Packs knapsacks by dynamic programming and bins by first fit.
-module(knapsack_twin).
-export([run/1]).

run(N) -> trials(N, 1, 0, 0).

trials(0, _, Total, Bins) -> [Total, Bins];
trials(N, Seed, Total, Bins) ->
    Items = stock(30, Seed),
    Packed = chosen(Items, table(Items, 100), 100),
    trials(N - 1, (Seed + 17) rem 1009, Total + lists:sum([V || {_, V} <- Packed]),
           Bins + length(first_fit(25, Packed))).

stock(0, _) -> [];
stock(C, Seed) -> [{1 + Seed rem 23, 1 + Seed rem 37} | stock(C - 1, (Seed * 21 + 5) rem 1009)].

table([], Capacity) -> [lists:duplicate(Capacity + 1, 0)];
table([{W, V} | Rest], Capacity) ->
    [Row | _] = Rows = table(Rest, Capacity),
    {Small, Large} = lists:split(W, Row),
    [Small ++ improve(V, Large, Row) | Rows].

improve(Gain, [X | Row], [Y | Shifted]) -> [max(X, Y + Gain) | improve(Gain, Row, Shifted)];
improve(_, _, _) -> [].

chosen([], _, _) -> [];
chosen([{W, _} = Item | Rest], [Row | Below], Room) ->
    case lists:nth(Room + 1, Row) =:= lists:nth(Room + 1, hd(Below)) of
        true -> chosen(Rest, Below, Room);
        false -> [Item | chosen(Rest, Below, Room - W)]
    end.

first_fit(Limit, Items) -> lists:foldl(fun({W, _}, Bins) -> place(Limit, W, Bins) end, [], Items).

place(_, W, []) -> [W];
place(Limit, W, [B | Rest]) when B + W =< Limit -> [B + W | Rest];
place(Limit, W, [B | Rest]) -> [B | place(Limit, W, Rest)].
