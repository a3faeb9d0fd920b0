%% Evaluates arithmetic formulas by recursive descent over lists of characters.
-module(calculator_twin).
-export([run/1]).

run(N) -> recalculate(N, 0, 0, 0).

spaces([$\s | S]) -> spaces(S);
spaces(S) -> S.

number([D | S], N) when D >= $0, D =< $9 -> number(S, 10 * N + D - $0);
number(S, N) -> {N, spaces(S)}.

formula(S0, Env) ->
    {A, S1} = term(S0, Env),
    terms(A, S1, Env).

terms(A, [$+ | S0], Env) ->
    {B, S1} = term(spaces(S0), Env),
    terms(A + B, S1, Env);
terms(A, [$- | S0], Env) ->
    {B, S1} = term(spaces(S0), Env),
    terms(A - B, S1, Env);
terms(A, S, _) -> {A, S}.

term(S0, Env) ->
    {A, S1} = factor(S0, Env),
    factors(A, S1, Env).

factors(A, [$* | S0], Env) ->
    {B, S1} = factor(spaces(S0), Env),
    factors(A * B, S1, Env);
factors(A, [$/ | S0], Env) ->
    {B, S1} = factor(spaces(S0), Env),
    factors(A div B, S1, Env);
factors(A, S, _) -> {A, S}.

factor([$- | S0], Env) ->
    {A, S1} = atom(spaces(S0), Env),
    {-A, S1};
factor(S, Env) -> atom(S, Env).

atom([D | _] = S, _) when D >= $0, D =< $9 -> number(S, 0);
atom([$x | S], {X, _}) -> {X, spaces(S)};
atom([$y | S], {_, Y}) -> {Y, spaces(S)};
atom([$( | S0], Env) ->
    {A, S1} = formula(spaces(S0), Env),
    {A, expect($), S1)};
atom([$| | S0], Env) ->
    {A, S1} = formula(spaces(S0), Env),
    {abs(A), expect($|, S1)};
atom(_, _) -> throw(syntax).

expect(C, [C | S]) -> spaces(S);
expect(_, _) -> throw(syntax).

evaluate(Text, X, Y) ->
    try formula(Text, {X, Y}) of
        {Z, []} -> {ok, Z};
        _ -> error
    catch throw:syntax -> error
    end.

sheet() ->
    ["12 * x + 345 * y - 6789", "(x + 1) * (y - 2) / (|x - y| + 3)",
     "((x * x - y * y) / 17 + -x) * (4 - (y / (1 + x)))", "1000000 / (x + y + 1) - -42 * |3 - x|",
     "x * (y + (x * (y + (x * (y + 1))))) / 1024", "3 * (x + y",
     "1 + 2 + 3 + 4 + 5 * 6 * 7 - x / 8 / 9"].

recalculate(0, _, Sum, Errors) -> [Sum, Errors];
recalculate(N, I, Sum, Errors) ->
    case evaluate(lists:nth(I rem 7 + 1, sheet()), I rem 101, I rem 37) of
        {ok, Z} -> recalculate(N - 1, I + 1, Sum + Z, Errors);
        error -> recalculate(N - 1, I + 1, Sum, Errors + 1)
    end.
