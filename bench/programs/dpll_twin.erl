%% A DPLL solver for random 3-SAT that checks each model it finds.
-module(dpll_twin).
-export([run/1]).

run(N) -> batch(N, next(N + 12345), 0, 0).

negate({pos, V}) -> {neg, V};
negate({neg, V}) -> {pos, V}.

satisfies(Model, Formula) ->
    lists:all(fun(Clause) -> lists:any(fun(L) -> lists:member(L, Model) end, Clause) end, Formula).

assume(L, Formula) ->
    Opposite = negate(L),
    [[M || M <- Clause, M =/= Opposite] || Clause <- Formula, not lists:member(L, Clause)].

find_unit([]) -> none;
find_unit([[L] | _]) -> {ok, L};
find_unit([_ | Formula]) -> find_unit(Formula).

search([], Model) -> {ok, Model};
search(Formula, Model) ->
    case lists:member([], Formula) of
        true -> unsat;
        false -> decide(find_unit(Formula), Formula, Model)
    end.

decide({ok, L}, Formula, Model) -> search(assume(L, Formula), [L | Model]);
decide(none, [[L | _] | _] = Formula, Model) ->
    case search(assume(L, Formula), [L | Model]) of
        unsat -> search(assume(negate(L), Formula), [negate(L) | Model]);
        Found -> Found
    end.

solve(Formula) ->
    case search(Formula, []) of
        {ok, Model} ->
            true = satisfies(Model, Formula),
            {ok, Model};
        unsat -> unsat
    end.

next(S) -> S * 48271 rem 2147483647.

pick(S) when S div 24 rem 2 =:= 0 -> {pos, S rem 24};
pick(S) -> {neg, S rem 24}.

clauses(0, _) -> [];
clauses(N, S) -> [[pick(S), pick(S div 50), pick(S div 2500)] | clauses(N - 1, next(S))].

code({pos, V}) -> 2 * V;
code({neg, V}) -> 2 * V + 1.

batch(0, _, Solved, Digest) -> [Solved, Digest];
batch(N, S, Solved, Digest) ->
    case solve(clauses(100, S)) of
        {ok, Model} ->
            batch(N - 1, next(S + 1), Solved + 1,
                  lists:foldl(fun(L, H) -> (H * 31 + code(L)) rem 1000003 end, Digest, Model));
        unsat -> batch(N - 1, next(S + 1), Solved, Digest)
    end.
