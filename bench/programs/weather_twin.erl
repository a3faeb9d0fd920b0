%% Summarises weather readings in one pass with composable folds {Start, Step, Finish}.
-module(weather_twin).
-export([run/1]).

-record(reading, {temperature, rain, wind}).

run(N) -> stations(N, report(), lists:duplicate(6, 0)).

summarise({Start, Step, Finish}, List) -> Finish(lists:foldl(Step, Start, List)).

both(Join, {StartF, StepF, FinishF}, {StartG, StepG, FinishG}) ->
    {{StartF, StartG},
     fun(A, {S, T}) -> {StepF(A, S), StepG(A, T)} end,
     fun({S, T}) -> Join(FinishF(S), FinishG(T)) end}.

on(View, {Start, Step, Finish}) -> {Start, fun(A, S) -> Step(View(A), S) end, Finish}.

only(Test, {Start, Step, Finish}) ->
    {Start, fun(A, S) -> case Test(A) of true -> Step(A, S); false -> S end end, Finish}.

all([]) -> {none, fun(_, S) -> S end, fun(_) -> [] end};
all([F | Folds]) -> both(fun(B, Bs) -> [B | Bs] end, F, all(Folds)).

groups(N, {StartI, StepI, FinishI}, {StartO, StepO, FinishO}) ->
    {{1, StartI, StartO},
     fun(A, {K, S, T}) when K =:= N -> {1, StartI, StepO(FinishI(StepI(A, S)), T)};
        (A, {K, S, T}) -> {K + 1, StepI(A, S), T}
     end,
     fun({_, _, T}) -> FinishO(T) end}.

sum() -> {0, fun(Z, S) -> S + Z end, fun(S) -> S end}.
count() -> {0, fun(_, N) -> N + 1 end, fun(N) -> N end}.
mean() -> both(fun(Total, N) -> Total div max(1, N) end, sum(), count()).

best(Pick) -> {none, fun(Z, none) -> Z; (Z, Y) -> Pick(Y, Z) end, fun(none) -> 0; (Z) -> Z end}.

spread() -> both(fun(High, Low) -> High - Low end, best(fun erlang:max/2), best(fun erlang:min/2)).

longest(Test) ->
    {{0, 0},
     fun(A, {Now, Most}) ->
         case Test(A) of
             true -> {Now + 1, max(Most, Now + 1)};
             false -> {0, Most}
         end
     end,
     fun({_, Most}) -> Most end}.

report() ->
    Temperature = fun(R) -> R#reading.temperature end,
    all([on(Temperature, mean()),
         on(Temperature, groups(24, spread(), mean())),
         on(fun(R) -> R#reading.rain end, groups(24, sum(), best(fun erlang:max/2))),
         only(fun(R) -> R#reading.wind > 60 end, count()),
         only(fun(R) -> R#reading.rain > 0 end, on(fun(R) -> R#reading.wind end, mean())),
         longest(fun(R) -> R#reading.rain =:= 0 end)]).

readings(0, _) -> [];
readings(N, S) ->
    [#reading{temperature = S rem 300, rain = max(0, S div 300 rem 40 - 30), wind = S div 12000 rem 80}
     | readings(N - 1, S * 48271 rem 2147483647)].

stations(0, _, Totals) -> Totals;
stations(N, Report, Totals) ->
    Summary = summarise(Report, readings(720, N - 1 + 12345)),
    stations(N - 1, Report, lists:zipwith(fun erlang:'+'/2, Totals, Summary)).
