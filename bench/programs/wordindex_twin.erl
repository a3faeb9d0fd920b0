%% An inverted index from words to documents, with boolean queries, in maps and sets.
-module(wordindex_twin).
-export([run/1]).

run(N) -> tuple_to_list(lists:foldl(fun session/2, {0, 0, 0}, lists:seq(1, N))).

syllable(K) ->
    lists:nth(K rem 8 + 1,
              [<<"ka">>, <<"lo">>, <<"min">>, <<"ter">>, <<"su">>, <<"ra">>, <<"ven">>, <<"di">>]).

word(S) ->
    K = (S rem 16) * (S div 16 rem 16),
    iolist_to_binary([syllable(K), syllable(K div 8), syllable(K div 64)]).

next(S) -> S * 48271 rem 2147483647.

text(0, _) -> [];
text(N, S) -> [word(S) | text(N - 1, next(S))].

postings(Index, Word) ->
    case Index of
        #{Word := Ids} -> Ids;
        #{} -> sets:new([{version, 2}])
    end.

add_document(Id, Words, Index0) ->
    lists:foldl(fun(W, Index) -> Index#{W => sets:add_element(Id, postings(Index, W))} end,
                Index0, Words).

drop_document(Id, Index) ->
    maps:filtermap(fun(_, Ids) ->
                       Rest = sets:del_element(Id, Ids),
                       not sets:is_empty(Rest) andalso {true, Rest}
                   end, Index).

matches(Index, {word, W}) -> postings(Index, W);
matches(Index, {'and', A, B}) -> sets:intersection(matches(Index, A), matches(Index, B));
matches(Index, {'or', A, B}) -> sets:union(matches(Index, A), matches(Index, B));
matches(Index, {without, A, B}) -> sets:subtract(matches(Index, A), matches(Index, B)).

question(S) ->
    Term = fun(K) -> {word, word(S div K)} end,
    case S rem 3 of
        0 -> {'and', {'or', Term(3), Term(7)}, Term(101)};
        _ -> {without, {'or', Term(3), {'and', Term(7), Term(101)}}, Term(1009)}
    end.

library(Seed) ->
    lists:foldl(fun(Id, Index) -> add_document(Id, text(20, next(Seed + Id * 7919)), Index) end,
                #{}, lists:seq(1, 60)).

session(Seed, {Entries, Hits, Sum}) ->
    Index = drop_document(1 + Seed rem 60, library(Seed)),
    Found = [matches(Index, question(next(Seed + I * 104729))) || I <- lists:seq(1, 50)],
    {maps:fold(fun(_, Ids, N) -> N + sets:size(Ids) end, Entries, Index),
     Hits + lists:sum([sets:size(Ids) || Ids <- Found]),
     lists:foldl(fun(Ids, S) -> sets:fold(fun erlang:'+'/2, S, Ids) end, Sum, Found)}.
