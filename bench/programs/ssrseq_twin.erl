%% Statistics of small sequences, with list comprehensions and the lists module.
-module(ssrseq_twin).
-export([run/1]).

run(N) ->
    [lists:foldl(fun(K, H) -> (H * 31 + score(K rem 53)) rem 1000003 end, 0, lists:seq(0, N - 1))].

sample(K) -> [(I * I + K * I + 7) rem 53 || I <- lists:seq(0, 39)].

histogram(S) -> [{X, length([Y || Y <- S, Y =:= X])} || X <- undup(S)].

undup([]) -> [];
undup([X | Rest]) ->
    case lists:member(X, Rest) of
        true -> undup(Rest);
        false -> [X | undup(Rest)]
    end.

gaps(_, []) -> [];
gaps(Previous, [X | Rest]) -> [X - Previous | gaps(X, Rest)].

gcd(A, 0) -> A;
gcd(A, B) -> gcd(B, A rem B).

score(K) ->
    S = sample(K),
    Sorted = lists:sort(S),
    Last = lists:nthtail(34, S),
    Coprimes = [{A, B} || A <- lists:sublist(S, 6), B <- Last, gcd(A, B) =:= 1],
    lists:nth(21, Sorted) + lists:max(gaps(0, Sorted)) + length(Coprimes)
        + lists:sum([X * Count || {X, Count} <- histogram(S), Count > 1])
        + length([X || X <- S, lists:member(X + 1, S)])
        + lists:sum([A * B || {A, B} <- lists:zip(S, lists:reverse(S)), A rem 2 =:= 1]).
