%% Multiplies polynomials by a number-theoretic transform on perfect trees of pairs.
-module(fourier_twin).
-export([run/1]).

-define(MODULUS, 12289).

-record(plan, {depth, root, inverse_root, inverse_size}).

run(N) ->
    Plan = #plan{depth = 8, root = 8340, inverse_root = 1696, inverse_size = 12241},
    A = products(Plan, N, tabulate(fun(I) -> I * I rem 17 end, Plan#plan.depth, 0)),
    [fold(fun erlang:'+'/2, 0, A), fold(fun(X, H) -> (H * 31 + X) rem 1000003 end, 0, A)].

zip_with(F, {A, B}, {C, D}) -> {zip_with(F, A, C), zip_with(F, B, D)};
zip_with(F, A, B) -> F(A, B).

fold(F, Acc, {L, R}) -> fold(F, fold(F, Acc, L), R);
fold(F, Acc, A) -> F(A, Acc).

tabulate(F, 0, I) -> F(I);
tabulate(F, N, I) -> {tabulate(F, N - 1, 2 * I), tabulate(F, N - 1, 2 * I + 1)}.

add(A, B) -> (A + B) rem ?MODULUS.
sub(A, B) -> (A - B + ?MODULUS) rem ?MODULUS.
mul(A, B) -> A * B rem ?MODULUS.

twist(W, X0, {L0, R0}) ->
    {L, X1} = twist(W, X0, L0),
    {R, X2} = twist(W, X1, R0),
    {{L, R}, X2};
twist(W, X, A) -> {mul(A, X), mul(X, W)}.

forward(W, {L, R}) ->
    {Twisted, _} = twist(W, 1, zip_with(fun sub/2, L, R)),
    {forward(mul(W, W), zip_with(fun add/2, L, R)), forward(mul(W, W), Twisted)};
forward(_, A) -> A.

backward(W, {L0, R0}) ->
    L = backward(mul(W, W), L0),
    {R, _} = twist(W, 1, backward(mul(W, W), R0)),
    {zip_with(fun add/2, L, R), zip_with(fun sub/2, L, R)};
backward(_, A) -> A.

convolve(#plan{root = Root, inverse_root = InverseRoot, inverse_size = InverseSize}, A, B) ->
    backward(InverseRoot,
             zip_with(fun(X, Y) -> mul(mul(X, Y), InverseSize) end, forward(Root, A), forward(Root, B))).

products(_, 0, A) -> A;
products(Plan, N, A) ->
    B = tabulate(fun(I) -> mul(I + N - 1, I * I + 1) end, Plan#plan.depth, 0),
    products(Plan, N - 1, zip_with(fun add/2, A, convolve(Plan, A, B))).
