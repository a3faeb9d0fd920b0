%% Random choices, from the seed of the calling process.
-module(chance).
-export([between/2, percent/1, one_of/1, early/1, weighted/1, some/3, shares/2]).

between(Least, Most) -> Least + rand:uniform(Most - Least + 1) - 1.

percent(Percent) -> rand:uniform(100) =< Percent.

one_of(Items) -> lists:nth(rand:uniform(length(Items)), Items).

%% Favours the first items.
early(Items) -> lists:nth(rand:uniform(rand:uniform(length(Items))), Items).

%% Runs one of some [{Weight, Fun}], and another whenever that gives `none`.
weighted(Choices) ->
    {_, Fun} = Choice = at(rand:uniform(lists:sum([Weight || {Weight, _} <- Choices])), Choices),
    case Fun() of
        none -> weighted(lists:delete(Choice, Choices));
        Result -> Result
    end.

at(Point, [{Weight, _} | Rest]) when Point > Weight -> at(Point - Weight, Rest);
at(_, [Choice | _]) -> Choice.

some(Least, Most, Fun) -> [Fun() || _ <- lists:seq(1, between(Least, Most))].

%% Pairs each item with a part of Total.
shares(Total, Items) ->
    Weights = [between(1, 4) || _ <- Items],
    lists:zip(Items, [Total * Weight div lists:sum(Weights) || Weight <- Weights]).
