%% A heating controller wired from Mealy machines: funs that give an output and the next machine.
-module(thermostat_twin).
-export([run/1]).

run(N) ->
    {H, Cold} = simulate(N, compose(climate(), compose(house(), meters())), {0, 0}),
    [H, Cold].

simulate(0, _, Last) -> Last;
simulate(N, M, _) ->
    {B, M1} = M(tick),
    simulate(N - 1, M1, B).

arr(F) -> fun(A) -> {F(A), arr(F)} end.

compose(M, N) -> fun(A) -> {B, M1} = M(A), {C, N1} = N(B), {C, compose(M1, N1)} end.

fanout(M, N) -> fun(A) -> {B, M1} = M(A), {C, N1} = N(A), {{B, C}, fanout(M1, N1)} end.

feedback(Last, M) -> fun(A) -> {B, M1} = M({A, Last}), {B, feedback(B, M1)} end.

accum(F, S) -> fun(A) -> S1 = F(S, A), {S1, accum(F, S1)} end.

delay(X) -> fun(A) -> {X, delay(A)} end.

idle(Low, High) ->
    fun(T) when T < Low -> {true, heating(Low, High)};
       (_) -> {false, idle(Low, High)}
    end.

heating(Low, High) ->
    fun(T) when T > High -> {false, idle(Low, High)};
       (_) -> {true, heating(Low, High)}
    end.

smooth() -> compose(fanout(arr(fun(T) -> T end), delay(1800)), arr(fun({A, B}) -> (A + B) div 2 end)).

controller() -> compose(smooth(), compose(idle(1900, 2100), delay(false))).

room() ->
    accum(fun(T, {Outside, On}) ->
                  (T * 19 + Outside) div 20 + case On of true -> 120; false -> 0 end
          end, 1800).

house() ->
    Inputs = fanout(arr(fun({Outside, _}) -> Outside end),
                    compose(arr(fun({_, T}) -> T end), controller())),
    feedback(1800, compose(Inputs, room())).

climate() -> compose(accum(fun(Seed, _) -> next(Seed) end, 2024), arr(fun(Seed) -> Seed rem 1500 end)).

meters() ->
    fanout(accum(fun mix/2, 0), accum(fun(Cold, T) when T < 1850 -> Cold + 1; (Cold, _) -> Cold end, 0)).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
