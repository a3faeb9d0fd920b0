%% Folds constants in terms whose binders are funs, then measures and runs them.
-module(constfold_twin).
-export([run/1]).

run(N) -> loop(N, 42, 0, 0).

loop(0, _, Nodes, H) -> [Nodes, H];
loop(N, Seed, Nodes, H) ->
    P = cfold({lam, fun(X) -> generate(7, Seed, X) end}),
    loop(N - 1, next(Seed + 1), Nodes + term_size(P), mix(H, (eval(P))(Seed rem 50))).

eval({var, V}) -> V;
eval({const, K}) -> K;
eval({plus, A, B}) -> (eval(A) + eval(B)) rem 10007;
eval({times, A, B}) -> eval(A) * eval(B) rem 10007;
eval({lam, F}) -> fun(X) -> eval(F(X)) end;
eval({app, F, A}) -> (eval(F))(eval(A));
eval({bind, A, F}) -> eval(F(eval(A))).

term_size({lam, F}) -> 1 + term_size(F(unit));
term_size({bind, A, F}) -> 1 + term_size(A) + term_size(F(unit));
term_size({_, A, B}) -> 1 + term_size(A) + term_size(B);
term_size({_, _}) -> 1.

cfold({plus, A, B}) ->
    case {cfold(A), cfold(B)} of
        {{const, X}, {const, Y}} -> {const, (X + Y) rem 10007};
        {A1, B1} -> {plus, A1, B1}
    end;
cfold({times, A, B}) ->
    case {cfold(A), cfold(B)} of
        {{const, X}, {const, Y}} -> {const, X * Y rem 10007};
        {A1, B1} -> {times, A1, B1}
    end;
cfold({lam, F}) -> {lam, fun(X) -> cfold(F(X)) end};
cfold({app, F, A}) -> {app, cfold(F), cfold(A)};
cfold({bind, A, F}) -> {bind, cfold(A), fun(X) -> cfold(F(X)) end};
cfold(Leaf) -> Leaf.

generate(0, Seed, X) when Seed rem 3 =:= 0 -> {var, X};
generate(0, Seed, _) -> {const, Seed rem 100};
generate(Depth, Seed, X) ->
    D = Depth - 1,
    L = next(Seed),
    R = next(Seed + 7),
    case Seed rem 6 of
        0 -> {bind, generate(D, L, X), fun(Y) -> generate(D, R, Y) end};
        1 -> {app, {lam, fun(Y) -> generate(D, L, Y) end}, generate(D, R, X)};
        K when K < 4 -> {plus, generate(D, L, X), generate(D, R, X)};
        _ -> {times, generate(D, L, X), generate(D, R, X)}
    end.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
