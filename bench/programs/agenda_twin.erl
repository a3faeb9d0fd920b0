%% Merges recurring appointments, lazy lists of dates, and counts the clashes.
-module(agenda_twin).
-export([run/1]).

run(N) -> review(N, agenda(2000), 0, 0, 0).

review(Count, {{Id, D}, Rest}, Last, Clashes, H) when Count > 0 ->
    Today = ordinal(D),
    review(Count - 1, Rest(), Today, if Today =:= Last -> Clashes + 1; true -> Clashes end,
           mix(H, Today + Id));
review(_, _, _, Clashes, H) -> [Clashes, H].

diary() ->
    [{1, {every, 7}}, {2, {every, 14}}, {3, monthly}, {4, month_end}, {5, {times, 100, {every, 3}}},
     {6, {every, 10}}].

agenda(First) ->
    Le = fun({_, A}, {_, B}) -> ordinal(A) =< ordinal(B) end,
    lists:foldr(fun({Id, Rule}, Others) ->
                        interleave(Le, map(fun(D) -> {Id, D} end, dates(Rule, {First, 1, Id})), Others)
                end, stop, diary()).

dates({every, K}, Start) -> iterate(fun(D) -> add_days(K, D) end, Start);
dates(monthly, Start) -> iterate(fun({_, _, Day} = D) -> next_month(D, Day) end, Start);
dates(month_end, Start) ->
    map(fun({Y, M, _}) -> {Y, M, days_in(Y, M)} end, iterate(fun(D) -> next_month(D, 1) end, Start));
dates({times, Count, Rule}, Start) -> limit(Count, dates(Rule, Start)).

iterate(F, X) -> {X, fun() -> iterate(F, F(X)) end}.

map(F, {X, Rest}) -> {F(X), fun() -> map(F, Rest()) end};
map(_, stop) -> stop.

limit(Count, {X, Rest}) when Count > 0 -> {X, fun() -> limit(Count - 1, Rest()) end};
limit(_, _) -> stop.

interleave(_, stop, B) -> B;
interleave(_, A, stop) -> A;
interleave(Le, {X, Xs} = A, {Y, Ys} = B) ->
    case Le(X, Y) of
        true -> {X, fun() -> interleave(Le, Xs(), B) end};
        false -> {Y, fun() -> interleave(Le, A, Ys()) end}
    end.

days_in(Y, 2) when Y rem 4 =:= 0, Y rem 100 =/= 0 orelse Y rem 400 =:= 0 -> 29;
days_in(_, 2) -> 28;
days_in(_, M) when M =:= 4; M =:= 6; M =:= 9; M =:= 11 -> 30;
days_in(_, _) -> 31.

next_month({Y, 12, _}, Day) -> {Y + 1, 1, Day};
next_month({Y, M, _}, Day) -> {Y, M + 1, Day}.

add_days(K, {Y, M, Day} = D) ->
    case Day + K - days_in(Y, M) of
        Over when Over > 0 -> next_month(D, Over);
        _ -> {Y, M, Day + K}
    end.

ordinal({Y, M, Day}) -> (Y * 12 + M) * 31 + Day.

mix(H, X) -> (H * 31 + X) rem 1000003.
