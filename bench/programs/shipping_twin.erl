%% Finds the least capacity that ships parcels in time, by bisection.
-module(shipping_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    case least_capacity(parcels(40, next(H + 1)), H rem 12) of
        {ok, C} -> loop(N - 1, mix(H, C));
        none -> loop(N - 1, mix(H, 1))
    end.

least_capacity(Parcels, Days) ->
    All = lists:sum(Parcels),
    Feasible = fun(Capacity) ->
                       lists:all(fun(P) -> P =< Capacity end, Parcels)
                           andalso voyages(Capacity, 0, Parcels) =< Days
               end,
    case Feasible(All) of
        true -> {ok, bisect(Feasible, 0, All)};
        false -> none
    end.

bisect(Test, Lo, Hi) when Lo + 1 < Hi ->
    Mid = (Lo + Hi) div 2,
    case Test(Mid) of
        true -> bisect(Test, Lo, Mid);
        false -> bisect(Test, Mid, Hi)
    end;
bisect(_, _, Hi) -> Hi.

voyages(_, _, []) -> 1;
voyages(Capacity, Load, [P | Rest]) when Load + P =< Capacity -> voyages(Capacity, Load + P, Rest);
voyages(Capacity, _, [P | Rest]) -> 1 + voyages(Capacity, P, Rest).

parcels(0, _) -> [];
parcels(C, Seed) -> [1 + Seed rem 500 | parcels(C - 1, next(Seed))].

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
