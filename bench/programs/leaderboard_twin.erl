%% Keeps scores in red-black trees.
-module(leaderboard_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    T = season(600, next(H + 1), leaf),
    loop(N - 1, fold(fun(Acc, {Score, Player}) -> mix(mix(Acc, Score), Player) end, T, mix(H, height(T)))).

season(0, _, Board) -> Board;
season(G, Seed, Board) -> season(G - 1, next(Seed), add({Seed rem 200, Seed div 200 rem 50}, Board)).

add(V, T) ->
    {_, L, X, R} = ins(V, T),
    {black, L, X, R}.

ins(V, leaf) -> {red, leaf, V, leaf};
ins(V, {Colour, L, X, R}) when V < X -> balance_left(Colour, ins(V, L), X, R);
ins(V, {Colour, L, X, R}) when V > X -> balance_right(Colour, L, X, ins(V, R));
ins(_, T) -> T.

balance_left(black, {red, {red, A, X, B}, Y, C}, Z, D) -> {red, {black, A, X, B}, Y, {black, C, Z, D}};
balance_left(black, {red, A, X, {red, B, Y, C}}, Z, D) -> {red, {black, A, X, B}, Y, {black, C, Z, D}};
balance_left(Colour, L, X, R) -> {Colour, L, X, R}.

balance_right(black, A, X, {red, {red, B, Y, C}, Z, D}) -> {red, {black, A, X, B}, Y, {black, C, Z, D}};
balance_right(black, A, X, {red, B, Y, {red, C, Z, D}}) -> {red, {black, A, X, B}, Y, {black, C, Z, D}};
balance_right(Colour, L, X, R) -> {Colour, L, X, R}.

height(leaf) -> 0;
height({black, L, _, _}) -> 1 + height(L);
height({red, L, _, _}) -> height(L).

fold(_, leaf, Acc) -> Acc;
fold(F, {_, L, X, R}, Acc) -> fold(F, R, F(fold(F, L, Acc), X)).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
