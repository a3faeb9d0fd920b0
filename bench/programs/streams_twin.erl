%% A signal pipeline of lazy streams, each a head and a fun that gives the rest.
-module(streams_twin).
-export([run/1]).

run(N) ->
    Noise = map(fun(Seed) -> Seed rem 100 end,
                iterate(fun(Seed) -> Seed * 48271 rem 2147483647 end, N + 12345)),
    Ticks = merge(multiples(3), merge(multiples(5), multiples(7))),
    Gaps = mealy(fun(Last, T) -> {T, T - Last} end, 0, Ticks),
    Smooth = mealy(fun({A, B}, X) -> {{B, X}, A + B + X} end, {0, 0},
                   zip_with(fun(X, Y) -> X * Y end, Gaps, Noise)),
    [fold(fun(H, X) -> (H * 31 + X) rem 1000003 end, N, Smooth, 0)].

multiples(K) -> iterate(fun(X) -> K + X end, K).

iterate(F, X) -> {X, fun() -> iterate(F, F(X)) end}.

map(F, {X, Rest}) -> {F(X), fun() -> map(F, Rest()) end}.

zip_with(F, {X, Xs}, {Y, Ys}) -> {F(X, Y), fun() -> zip_with(F, Xs(), Ys()) end}.

merge({X, Xs}, {Y, _} = B) when X =< Y -> {X, fun() -> merge(Xs(), B) end};
merge(A, {Y, Ys}) -> {Y, fun() -> merge(A, Ys()) end}.

mealy(Step, State, {X, Rest}) ->
    {State1, Y} = Step(State, X),
    {Y, fun() -> mealy(Step, State1, Rest()) end}.

fold(_, 0, _, Acc) -> Acc;
fold(F, Count, {X, Rest}, Acc) -> fold(F, Count - 1, Rest(), F(Acc, X)).
