%% Simulates a lift and its passengers, keeping a journal of events.
-module(elevator_twin).
-export([run/1]).

-record(building, {floors, capacity, traffic}).
-record(person, {origin, target, since}).
-record(car, {floor = 0, heading = 1, riders = [], waiting = [], seed}).

run(N) ->
    Add = fun(D, Sums) -> lists:foldl(fun count/2, Sums, day(D)) end,
    tuple_to_list(lists:foldl(Add, {0, 0, 0, 0}, lists:seq(0, N - 1))).

random(Bound, #car{seed = Seed} = L) -> {Seed rem Bound, L#car{seed = Seed * 48271 rem 2147483647}}.

arrive(Now, #building{floors = Floors, traffic = Traffic}, L0) ->
    case random(100, L0) of
        {Chance, L1} when Chance < Traffic ->
            {From, L2} = random(Floors, L1),
            {Offset, L3} = random(Floors - 1, L2),
            join(#person{origin = From, target = (From + 1 + Offset) rem Floors, since = Now}, L3);
        {_, L1} -> {[], L1}
    end.

join(P, #car{waiting = Waiting} = L) when length(Waiting) < 8 -> {[], L#car{waiting = Waiting ++ [P]}};
join(_, L) -> {[gave_up], L}.

alight(Now, #car{floor = Floor, riders = Riders} = L) ->
    {Leaving, Staying} = lists:partition(fun(P) -> P#person.target =:= Floor end, Riders),
    {[{delivered, Now - P#person.since} || P <- Leaving], L#car{riders = Staying}}.

board(#building{capacity = Room}, #car{floor = Floor, riders = Riders, waiting = Waiting} = L) ->
    {Here, Elsewhere} = lists:partition(fun(P) -> P#person.origin =:= Floor end, Waiting),
    {Boarding, Left} = lists:split(min(Room - length(Riders), length(Here)), Here),
    L#car{riders = Boarding ++ Riders, waiting = Left ++ Elsewhere}.

move(#car{floor = Floor, heading = Heading, riders = Riders, waiting = Waiting} = L) ->
    Ahead = fun(F) -> (F - Floor) * Heading > 0 end,
    case lists:any(fun(P) -> Ahead(P#person.target) end, Riders)
         orelse lists:any(fun(P) -> Ahead(P#person.origin) end, Waiting) of
        true -> {[], L#car{floor = Floor + Heading}};
        false -> {[turned], L#car{heading = -Heading}}
    end.

simulate(0, _, _, _) -> [];
simulate(Ticks, Now, B, L0) ->
    {Arrivals, L1} = arrive(Now, B, L0),
    {Deliveries, L2} = alight(Now, L1),
    {Turns, L3} = move(board(B, L2)),
    Arrivals ++ Deliveries ++ Turns ++ simulate(Ticks - 1, Now + 1, B, L3).

day(D) ->
    B = #building{floors = 6 + D rem 9, capacity = 4, traffic = 30 + D rem 40},
    simulate(100, 0, B, #car{seed = D + 12345}).

count({delivered, Delay}, {Delivered, Delays, Lost, Turns}) -> {Delivered + 1, Delays + Delay, Lost, Turns};
count(gave_up, {Delivered, Delays, Lost, Turns}) -> {Delivered, Delays, Lost + 1, Turns};
count(turned, {Delivered, Delays, Lost, Turns}) -> {Delivered, Delays, Lost, Turns + 1}.
