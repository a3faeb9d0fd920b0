%% Exact odds of dice battles, as lists of outcomes with fractions.
-module(battleodds_twin).
-export([run/1]).

run(N) -> [lists:foldl(fun step/2, 0, lists:seq(0, N - 1))].

step(I, H) ->
    Outcome = battle(3 + I rem 2, 4, [{{2 + I rem 5, 2 + I rem 3}, {1, 1}}]),
    {Num, Den} = lists:foldl(fun add/2, {0, 1}, [P || {{_, 0}, P} <- Outcome]),
    mix(mix(H, Num), Den).

battle(_, 0, Dist) -> Dist;
battle(Sides, Rounds, Dist) ->
    battle(Sides, Rounds - 1,
           collect([{Y, mul(P, Q)} || {X, P} <- Dist, {Y, Q} <- skirmish(Sides, X)])).

skirmish(_, {A, D} = Armies) when A =:= 0; D =:= 0 -> [{Armies, {1, 1}}];
skirmish(Sides, {A, D} = Armies) ->
    collect([{casualties(Att, Def, Armies), mul(P, Q)}
             || {Att, P} <- roll(Sides, min(A, 2)), {Def, Q} <- roll(Sides, min(D, 2))]).

casualties([X | Att], [Y | Def], {A, D}) when Y < X -> casualties(Att, Def, {A, D - 1});
casualties([_ | Att], [_ | Def], {A, D}) -> casualties(Att, Def, {A - 1, D});
casualties(_, _, Armies) -> Armies.

roll(_, 0) -> [{[], {1, 1}}];
roll(Sides, Count) ->
    [{insert(X, Rest), mul({1, Sides}, P)}
     || X <- lists:seq(1, Sides), {Rest, P} <- roll(Sides, Count - 1)].

insert(X, [Y | L]) when X < Y -> [Y | insert(X, L)];
insert(X, L) -> [X | L].

collect(Dist) -> lists:foldl(fun({X, P}, Acc) -> add_weight(X, P, Acc) end, [], Dist).

add_weight(X, P, []) -> [{X, reduce(P)}];
add_weight(X, P, [{X, Q} | Dist]) -> [{X, add(P, Q)} | Dist];
add_weight(X, P, [Other | Dist]) -> [Other | add_weight(X, P, Dist)].

mul({A, B}, {C, D}) -> {A * C, B * D}.

add({A, B}, {C, D}) -> reduce({A * D + C * B, B * D}).

reduce({A, B}) ->
    G = gcd(A, B),
    {A div G, B div G}.

gcd(A, 0) -> A;
gcd(A, B) -> gcd(B, A rem B).

mix(H, X) -> (H * 31 + X) rem 1000003.
