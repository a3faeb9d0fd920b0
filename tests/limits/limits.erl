%% What `run` must give in each module that generate.awk describes.
-module(limits).
-export([check/2]).

check(Shape, N) ->
    case atom_to_list(Shape) of
        "loop_" ++ _ -> runs_in_constant_space(Shape);
        "shared_" ++ _ -> N = height(Shape:run(fun(X) -> X end)), ok;
        _ -> true = expected(Shape, N) =:= Shape:run(fun(X) -> X end), ok
    end.

expected(Shape, N) when Shape =:= deep_constant; Shape =:= deep_variable ->
    lists:foldl(fun(_, Nat) -> {'S', Nat} end, 'O', lists:seq(1, N));
expected(wide_choices, N) -> lists:foldl(fun(_, Rest) -> {'D7', Rest} end, 'End', lists:seq(1, N));
expected(variable_list, N) -> lists:duplicate(N, 7);
expected(deep_pattern, _) -> {'Some', 'O'};
expected(binds, N) -> {'Some', N};
expected(Shape, N) ->
    Counting = [native_pattern, constructors, functions, values, mutual_functions, lets, calls,
                lambdas, fixpoints, conditions],
    case lists:member(Shape, Counting) of
        true -> N;
        false -> lists:seq(1, N)
    end.

height('Done') -> 0;
height({'Pair', _, Right}) -> 1 + height(Right).

%% The stack is hardly deeper after 500 rounds than after 5.
runs_in_constant_space(Shape) ->
    Depth = deepest_stack(Shape, 5),
    true = deepest_stack(Shape, 500) < Depth + 100,
    ok.

deepest_stack(Shape, Rounds) ->
    put(deepest, 0),
    'Done' = Shape:run(fun(0) -> Rounds;
                          (X) ->
                               {stack_size, Size} = process_info(self(), stack_size),
                               put(deepest, max(Size, get(deepest))),
                               X
                       end),
    get(deepest).
