%% Matches file paths against ignore patterns, with continuations and captures.
-module(wildcard_twin).
-export([run/1]).

run(N) -> [loop(N, 31337, 0)].

loop(0, _, H) -> H;
loop(N, Seed, H) ->
    Path = path(1 + Seed rem 4, Seed),
    Note = fun(Glob, Acc) ->
                   case match(Glob, Path, [], fun([], Caps) -> {ok, Caps}; (_, _) -> nomatch end) of
                       {ok, Caps} -> lists:foldl(fun(C, A) -> mix(A, C) end, Acc, Caps);
                       nomatch -> mix(Acc, 99)
                   end
           end,
    loop(N - 1, next(Seed), lists:foldl(Note, H, ignored())).

ignored() ->
    [{then, any_depth, {then, {text, "/"}, {then, star, {then, {text, "."},
        {either, {text, "o"}, {text, "beam"}}}}}},
     {then, {text, "src/"}, {then, star, {then, {text, "/"}, {then, star, {text, ".c"}}}}},
     {then, any_depth, {then, {text, "test"}, {then, any_depth, {then, {one_of, "0123456789"}, star}}}},
     {then, {either, {text, "doc"}, {text, "lib"}}, {then, any_depth, {text, ".md"}}}].

match({text, W}, S, Caps, K) -> literal(W, S, Caps, K);
match({one_of, Cs}, [C | S], Caps, K) ->
    case lists:member(C, Cs) of
        true -> K(S, Caps);
        false -> nomatch
    end;
match({one_of, _}, [], _, _) -> nomatch;
match(star, S, Caps, K) -> skip(fun(C) -> C =/= $/ end, 0, S, Caps, K);
match(any_depth, S, Caps, K) -> skip(fun(_) -> true end, 0, S, Caps, K);
match({either, A, B}, S, Caps, K) ->
    case match(A, S, Caps, K) of
        nomatch -> match(B, S, Caps, K);
        Found -> Found
    end;
match({then, A, B}, S, Caps, K) -> match(A, S, Caps, fun(S1, Caps1) -> match(B, S1, Caps1, K) end).

literal([], S, Caps, K) -> K(S, Caps);
literal([C | W], [C | S], Caps, K) -> literal(W, S, Caps, K);
literal(_, _, _, _) -> nomatch.

skip(Ok, Taken, S, Caps, K) ->
    case {K(S, [Taken | Caps]), S} of
        {nomatch, [C | Rest]} ->
            case Ok(C) of
                true -> skip(Ok, Taken + 1, Rest, Caps, K);
                false -> nomatch
            end;
        {Result, _} -> Result
    end.

path(0, Seed) -> lists:nth(Seed rem 5 + 1, ["main.c", "util.o", "notes.md", "case17.erl", "app.beam"]);
path(D, Seed) ->
    lists:nth(Seed rem 5 + 1, ["src/", "lib/", "test/", "doc/", "vendor2/"]) ++ path(D - 1, Seed div 5).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
