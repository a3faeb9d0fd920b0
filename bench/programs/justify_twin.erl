%% Breaks paragraphs into lines and justifies them.
-module(justify_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    Width = 30 + H rem 40,
    Words = [capitalise(W) || W <- string:tokens(prose(150, next(H + 1)), " ")],
    loop(N - 1, lists:foldl(fun digest/2, H, layout(Width, fill(Width, 0, [], Words)))).

capitalise([C | Rest]) when C >= $a, C =< $z -> [C - 32 | Rest];
capitalise(W) -> W.

fill(_, _, Line, []) -> [lists:reverse(Line)];
fill(Width, Used, Line, [W | Rest]) ->
    Length = length(W),
    if Used + Length =< Width -> fill(Width, Used + Length + 1, [W | Line], Rest);
       true -> [lists:reverse(Line) | fill(Width, Length + 1, [W], Rest)]
    end.

spread(_, [W]) -> W;
spread(Room, [W | Rest]) ->
    Gap = Room div length(Rest),
    W ++ lists:duplicate(Gap, $\s) ++ spread(Room - Gap, Rest).

layout(_, [Last]) -> [lists:append(lists:join(" ", Last))];
layout(Width, [Line | Rest]) ->
    [spread(Width - lists:sum([length(W) || W <- Line]), Line) | layout(Width, Rest)].

vocabulary() ->
    ["the ", "harbour ", "was  ", "quiet ", "and ", "a ", "fisherman ", "mended ", "nets, ", "slowly ",
     "outside "].

prose(0, _) -> "";
prose(C, Seed) -> lists:nth(Seed rem 11 + 1, vocabulary()) ++ prose(C - 1, next(Seed)).

digest([], H) -> H;
digest([C | Rest], H) -> digest(Rest, mix(H, C)).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
