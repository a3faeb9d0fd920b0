%% Solves Pell's equation from continued fractions, which are lazy streams {Head, fun() -> Tail end}.
-module(pell_twin).
-export([run/1]).

-record(surd, {offset, divisor, whole}).

run(N) -> summarise(N, map(fun solve/1, from(2)), 0, 0, 0, 0).

iterate(F, A) -> {A, fun() -> iterate(F, F(A)) end}.
from(N) -> iterate(fun(I) -> I + 1 end, N).
map(F, {A, S}) -> {F(A), fun() -> map(F, S()) end}.
zip({A, S}, {B, T}) -> {{A, B}, fun() -> zip(S(), T()) end}.

find_first(0, _, _) -> none;
find_first(Limit, P, {A, S}) ->
    case P(A) of
        true -> {ok, A};
        false -> find_first(Limit - 1, P, S())
    end.

invert(D, Root, #surd{offset = Offset, divisor = Divisor, whole = Whole}) ->
    M = Divisor * Whole - Offset,
    Q = (D - M * M) div Divisor,
    #surd{offset = M, divisor = Q, whole = (Root + M) div Q}.

quotients(D, Root) ->
    map(fun(X) -> X#surd.whole end,
        iterate(fun(X) -> invert(D, Root, X) end, #surd{offset = 0, divisor = 1, whole = Root})).

recurrence(Before, Last, {A, Terms}) ->
    X = A * Last + Before,
    {X, fun() -> recurrence(Last, X, Terms()) end}.

convergents(Terms) -> zip(recurrence(0, 1, Terms), recurrence(1, 0, Terms)).

solve(D) ->
    case trunc(math:sqrt(D)) of
        Root when Root * Root =:= D -> square;
        Root ->
            Candidates = zip(from(1), convergents(quotients(D, Root))),
            case find_first(120, fun({_, {X, Y}}) -> X * X - D * Y * Y =:= 1 end, Candidates) of
                {ok, {Steps, {X, Y}}} -> {solution, Steps, X, Y};
                none -> too_long
            end
    end.

summarise(0, _, Squares, Long, Steps, Digest) -> [Squares, Long, Steps, Digest];
summarise(N, {square, S}, Squares, Long, Steps, Digest) ->
    summarise(N - 1, S(), Squares + 1, Long, Steps, Digest);
summarise(N, {too_long, S}, Squares, Long, Steps, Digest) ->
    summarise(N - 1, S(), Squares, Long + 1, Steps, Digest);
summarise(N, {{solution, K, X, Y}, S}, Squares, Long, Steps, Digest) ->
    summarise(N - 1, S(), Squares, Long, Steps + K, (Digest * 31 + X + Y) rem 1000003).
