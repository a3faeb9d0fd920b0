%% Corrects misspelt words by edit distance.
-module(spelling_twin).
-export([run/1]).

run(N) -> proofread(N, 1, 0, 0).

dictionary() ->
    ["theorem", "lemma", "proof", "induction", "rewrite", "constructor", "hypothesis", "tactic",
     "universe", "fixpoint", "record", "module", "instance", "notation", "section", "variable",
     "definition", "coercion", "reflexivity", "symmetry", "transitive", "decidable", "relation",
     "function", "product", "equality", "inversion", "destruct", "assumption", "extraction"].

next_row(C, [C | Word], Diagonal, _, [Up | Above]) ->
    [Diagonal | next_row(C, Word, Up, Diagonal, Above)];
next_row(C, [_ | Word], Diagonal, Left, [Up | Above]) ->
    Cell = 1 + min(Diagonal, min(Left, Up)),
    [Cell | next_row(C, Word, Up, Cell, Above)];
next_row(_, [], _, _, []) -> [].

fill([], _, I, Row) -> lists:last([I | Row]);
fill([C | A], B, I, Row) -> fill(A, B, I + 1, next_row(C, B, I, I + 1, Row)).

distance(A, B) -> fill(A, B, 0, lists:seq(1, length(B))).

closer(Word, Candidate, {_, Least} = Best) when abs(length(Word) - length(Candidate)) >= Least ->
    Best;
closer(Word, Candidate, {_, Least} = Best) ->
    case distance(Word, Candidate) of
        D when D < Least -> {Candidate, D};
        _ -> Best
    end.

correct(Word) ->
    lists:foldl(fun(Candidate, Best) -> closer(Word, Candidate, Best) end,
                {Word, length(Word)}, dictionary()).

misspell(K, Word) ->
    {Before, [C | After]} = lists:split(K rem length(Word), Word),
    Letter = $a + K rem 26,
    case K rem 3 of
        0 -> Before ++ After;
        1 -> Before ++ [Letter, C | After];
        2 -> Before ++ [Letter | After]
    end.

proofread(0, _, Restored, Edits) -> [Restored, Edits];
proofread(N, Seed, Restored, Edits) ->
    Word = lists:nth((N - 1) rem 30 + 1, dictionary()),
    Typed = misspell(Seed div 7, misspell(Seed div 3, misspell(Seed, Word))),
    Next = (Seed * 21 + 5) rem 1009,
    case correct(Typed) of
        {Word, D} -> proofread(N - 1, Next, Restored + 1, Edits + D);
        {_, D} -> proofread(N - 1, Next, Restored, Edits + D)
    end.
