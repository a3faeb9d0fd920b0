%% Range queries and point updates in segment trees, over three measures.
-module(segtree_twin).
-export([run/1]).

-record(measure, {zero, op, inject, report}).

run(N) ->
    Id = fun(X) -> X end,
    Sum = #measure{zero = 0, op = fun(A, B) -> A + B end, inject = Id, report = Id},
    Least = #measure{zero = none, op = fun least/2, inject = Id, report = fun(none) -> 0; (X) -> X end},
    Best = #measure{zero = single(0), op = fun join/2, inject = fun single/1,
                    report = fun({_, _, _, B}) -> B end},
    [exercise(M, N, build(M, 10, 0), 777, 0) || M <- [Sum, Least, Best]].

least(none, B) -> B;
least(A, none) -> A;
least(A, B) -> min(A, B).

single(X) ->
    P = max(X, 0),
    {X, P, P, P}.

join({SumA, PreA, SufA, BestA}, {SumB, PreB, SufB, BestB}) ->
    {SumA + SumB, max(PreA, SumA + PreB), max(SufB, SumB + SufA), max(max(BestA, BestB), SufA + PreB)}.

exercise(_, 0, _, _, H) -> H;
exercise(#measure{report = Report} = M, N, T, Seed, H) ->
    T1 = update(M, T, 1024, Seed rem 1024, Seed rem 201 - 100),
    Lo = Seed div 1024 rem 1024,
    exercise(M, N - 1, T1, next(Seed), mix(H, abs(Report(query(M, T1, 1024, Lo, Lo + Seed rem 300))))).

total({leaf, V}) -> V;
total({branch, V, _, _}) -> V.

branch(#measure{op = Op}, L, R) -> {branch, Op(total(L), total(R)), L, R}.

build(#measure{inject = Inject}, 0, I) -> {leaf, Inject(I rem 19 - 9)};
build(M, D, I) -> branch(M, build(M, D - 1, 2 * I), build(M, D - 1, 2 * I + 1)).

update(#measure{inject = Inject}, {leaf, _}, _, _, X) -> {leaf, Inject(X)};
update(M, {branch, _, L, R}, Width, I, X) ->
    Half = Width div 2,
    if I < Half -> branch(M, update(M, L, Half, I, X), R);
       true -> branch(M, L, update(M, R, Half, I - Half, X))
    end.

query(M, _, Width, Lo, Hi) when Hi =< 0; Width =< Lo -> M#measure.zero;
query(_, T, Width, Lo, Hi) when Lo =< 0, Width =< Hi -> total(T);
query(#measure{op = Op} = M, {branch, _, L, R}, Width, Lo, Hi) ->
    Half = Width div 2,
    Op(query(M, L, Half, Lo, Hi), query(M, R, Half, Lo - Half, Hi - Half)).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
