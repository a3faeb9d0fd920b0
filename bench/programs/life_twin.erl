%% Conway's Life on a torus, with the live cells in gb_sets.
-module(life_twin).
-export([run/1]).

-define(SIDE, 40).

run(N) ->
    {Population, World} = evolve(N, 0, 0, gb_sets:empty()),
    [Population, gb_sets:fold(fun({X, Y}, H) -> (H * 31 + X * ?SIDE + Y) rem 1000003 end, 0, World)].

shift({X, Y}, {Dx, Dy}) -> {(X + Dx + ?SIDE) rem ?SIDE, (Y + Dy + ?SIDE) rem ?SIDE}.

neighbours(C) ->
    [shift(C, D) || D <- [{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}]].

add_all(Cells, Set) -> lists:foldl(fun gb_sets:add/2, Set, Cells).

crowd(World, C) -> length([D || D <- neighbours(C), gb_sets:is_member(D, World)]).

survives(World, C) ->
    N = crowd(World, C),
    N =:= 2 orelse N =:= 3.

fringe(World) ->
    Near = gb_sets:fold(fun(C, Set) -> add_all(neighbours(C), Set) end, gb_sets:empty(), World),
    gb_sets:difference(Near, World).

step(World) ->
    gb_sets:union(gb_sets:filter(fun(C) -> survives(World, C) end, World),
                  gb_sets:filter(fun(C) -> crowd(World, C) =:= 3 end, fringe(World))).

disturb(Generation, World) when Generation rem 10 =:= 0 ->
    Origin = {Generation * 7 div 10, Generation * 13 div 10},
    add_all([shift(Origin, D) || D <- [{1, 0}, {2, 0}, {0, 1}, {1, 1}, {1, 2}]], World);
disturb(_, World) -> World.

evolve(0, _, Population, World) -> {Population, World};
evolve(N, Generation, Population, World0) ->
    World = step(disturb(Generation, World0)),
    evolve(N - 1, Generation + 1, Population + gb_sets:size(World), World).
