%% Schedules build targets depth first and reports cycles, with balanced trees.
-module(buildorder_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) -> loop(N - 1, outcome(H)).

outcome(H) ->
    try visit(200, project(0, next(H + 1), gb_trees:empty()), 119, {gb_trees:empty(), []}) of
        {Time, {_, Order}} -> lists:foldl(fun(T, Acc) -> mix(Acc, T) end, mix(H, Time), Order)
    catch
        {cycle, T} -> mix(H, T);
        {unknown, T} -> mix(H, T + 1000);
        too_deep -> mix(H, 1)
    end.

visit(0, _, _, _) -> throw(too_deep);
visit(Fuel, Rules, T, {Marks, Order} = State) ->
    case {gb_trees:lookup(T, Marks), gb_trees:lookup(T, Rules)} of
        {{value, {finished, Time}}, _} -> {Time, State};
        {{value, visiting}, _} -> throw({cycle, T});
        {none, none} -> throw({unknown, T});
        {none, {value, {Cost, Needs}}} ->
            {Start, {Marks1, Order1}} =
                lists:foldl(fun(D, {Latest, S}) ->
                                    {Time, S1} = visit(Fuel - 1, Rules, D, S),
                                    {max(Latest, Time), S1}
                            end, {0, {gb_trees:enter(T, visiting, Marks), Order}}, Needs),
            {Start + Cost, {gb_trees:enter(T, {finished, Start + Cost}, Marks1), [T | Order1]}}
    end.

project(120, _, Rules) -> Rules;
project(T, S, Rules) ->
    Needs = if T =:= 0 -> [];
               S rem 400 =:= 0 -> [T + 3];
               true -> [S rem T, S div 128 rem T, T - 1]
            end,
    project(T + 1, next(S), gb_trees:enter(T, {1 + S rem 9, Needs}, Rules)).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
