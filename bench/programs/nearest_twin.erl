%% Nearest neighbours in k-d trees.
-module(nearest_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    T = build(1, cloud(200, next(H + 1))),
    Note = fun(Q, Acc) ->
                   {{X, _, _}, D} = search(T, Q, none),
                   mix(Acc, X + D)
           end,
    loop(N - 1, lists:foldl(Note, H, cloud(100, next(H + 2)))).

build(_, []) -> tip;
build(Axis, [P | Rest]) ->
    Pivot = element(Axis, P),
    Following = Axis rem 3 + 1,
    {Axis, P, build(Following, [Q || Q <- Rest, element(Axis, Q) < Pivot]),
     build(Following, [Q || Q <- Rest, element(Axis, Q) >= Pivot])}.

search(tip, _, Best) -> Best;
search({Axis, P, Low, High}, Q, Best) ->
    Gap = element(Axis, Q) - element(Axis, P),
    {Near, Far} = if Gap < 0 -> {Low, High}; true -> {High, Low} end,
    case search(Near, Q, closer(Q, P, Best)) of
        {_, D} = Found when Gap * Gap < D -> search(Far, Q, Found);
        Found -> Found
    end.

closer(Q, P, Best) ->
    D = distance(Q, P),
    case Best of
        {_, B} when B =< D -> Best;
        _ -> {P, D}
    end.

distance({X1, Y1, Z1}, {X2, Y2, Z2}) -> square(X1 - X2) + square(Y1 - Y2) + square(Z1 - Z2).

square(K) -> K * K.

cloud(0, _) -> [];
cloud(C, Seed) ->
    [{Seed rem 1000, Seed div 1000 rem 1000, Seed div 1000000 rem 1000} | cloud(C - 1, next(Seed))].

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
