%% Peels the convex layers of random points with Quickhull.
-module(hull_twin).
-export([run/1]).

run(N) -> peel(N, 0, 0).

cross({Ax, Ay}, {Bx, By}, {X, Y}) -> (Bx - Ax) * (Y - Ay) - (By - Ay) * (X - Ax).

left_of(A, B, Points) -> [P || P <- Points, cross(A, B, P) > 0].

extreme(_, Best, []) -> {Best, []};
extreme(Score, Best, [P | Points]) ->
    case Score(Best) < Score(P) of
        true ->
            {Q, Others} = extreme(Score, P, Points),
            {Q, [Best | Others]};
        false ->
            {Q, Others} = extreme(Score, Best, Points),
            {Q, [P | Others]}
    end.

corners(_, _, []) -> [];
corners(A, B, [P | Rest]) ->
    {Far, Others} = extreme(fun(Q) -> cross(A, B, Q) end, P, Rest),
    corners(A, Far, left_of(A, Far, Others)) ++ [Far | corners(Far, B, left_of(Far, B, Others))].

rank({X, Y}) -> X * 1024 + Y.

hull([P | Rest] = Points) ->
    {West, _} = extreme(fun(Q) -> -rank(Q) end, P, Rest),
    {East, _} = extreme(fun rank/1, P, Rest),
    [West | corners(West, East, left_of(West, East, Points))]
        ++ [East | corners(East, West, left_of(East, West, Points))].

layers([]) -> [];
layers(Points) ->
    Outer = hull(Points),
    [Outer | layers([P || P <- Points, not lists:member(P, Outer)])].

area([O, P, Q | Rest]) -> cross(O, Q, P) + area([O, Q | Rest]);
area(_) -> 0.

scatter(0, _) -> [];
scatter(N, S) -> [{S rem 1000, S div 1000 rem 1000} | scatter(N - 1, S * 48271 rem 2147483647)].

peel(0, Depth, Total) -> [Depth, Total];
peel(N, Depth, Total) ->
    Layers = layers(scatter(200, Total + 12345)),
    peel(N - 1, Depth + length(Layers), Total + lists:sum([area(L) || L <- Layers])).
