%% Fits a curve by Newton's method, with derivatives from dual numbers, which may be nested.
-module(autodiff_twin).
-export([run/1]).

%% Fixed-point numbers, in units of 1 / 4096.
-define(SCALE, 4096).

run(N) -> experiments(N, 0, 0).

plus({A, Da}, {B, Db}) -> {plus(A, B), plus(Da, Db)};
plus(A, B) -> A + B.

minus({A, Da}, {B, Db}) -> {minus(A, B), minus(Da, Db)};
minus(A, B) -> A - B.

times({A, Da}, {B, Db}) -> {times(A, B), plus(times(A, Db), times(Da, B))};
times(A, B) -> A * B div ?SCALE.

%% Z as a number of the same shape as the second argument.
constant(Z, {Like, _}) -> {constant(Z, Like), constant(0, Like)};
constant(Z, _) -> Z.

variable(A) -> {A, constant(?SCALE, A)}.

horner(Coefficients, X) ->
    lists:foldr(fun(C, Rest) -> plus(constant(C, X), times(X, Rest)) end, constant(0, X), Coefficients).

decay(Rate, T) -> horner([4096, -4096, 2048, -683, 171], times(Rate, constant(T, Rate))).

loss(Samples, Rate) ->
    lists:foldl(fun({T, Y}, Sum) ->
                    Error = minus(decay(Rate, T), constant(Y, Rate)),
                    plus(Sum, times(Error, Error))
                end, constant(0, Rate), Samples).

newton(0, _, Rate) -> Rate;
newton(Steps, Samples, Rate) ->
    case loss(Samples, variable(variable(Rate))) of
        {_, {Slope, Curve}} when Curve > 0 -> newton(Steps - 1, Samples, Rate - Slope * ?SCALE div Curve);
        _ -> newton(Steps - 1, Samples, Rate)
    end.

observe(Rate) -> [{T, decay(Rate, T) + (Rate + T) rem 41 - 20} || T <- lists:seq(400, 4000, 400)].

experiments(0, Rates, Residue) -> [Rates, Residue];
experiments(N, Rates, Residue) ->
    Samples = observe(1000 + (N - 1) * 37 rem 3000),
    Rate = newton(4, Samples, 1000),
    experiments(N - 1, Rates + Rate, Residue + loss(Samples, Rate + 300)).
