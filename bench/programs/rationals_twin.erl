%% Sums binomial coefficients over squares as exact fractions in lowest terms.
-module(rationals_twin).
-export([run/1]).

run(N) ->
    {Ps, Qs} = lists:unzip([series(M, 1, M, {0, 1}) || M <- lists:seq(1, N)]),
    [digest(Ps), digest(Qs)].

digest(Xs) -> lists:foldl(fun(X, H) -> (H * 31 + X) rem 1000000007 end, 0, Xs).

series(M, K, _, Sum) when K > M -> Sum;
series(M, K, C, Sum) -> series(M, K + 1, -(C * (M - K) div (K + 1)), plus(Sum, {C, K * K})).

plus({P1, Q1}, {P2, Q2}) ->
    P = P1 * Q2 + P2 * Q1,
    Q = Q1 * Q2,
    G = gcd(abs(P), Q),
    {P div G, Q div G}.

gcd(A, 0) -> A;
gcd(A, B) -> gcd(B, A rem B).
