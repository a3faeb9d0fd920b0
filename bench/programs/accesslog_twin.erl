%% Parses the lines of a web server's log by recursive descent.
-module(accesslog_twin).
-export([run/1]).

-record(entry, {host, verb, path, status, bytes}).

run(N) -> loop(N, 12345, 0, 0).

loop(0, _, Bad, H) -> [Bad, H];
loop(N, Seed, Bad, H) ->
    case entry(line(Seed)) of
        {E, _} -> loop(N - 1, next(Seed), Bad, mix(H, score(E)));
        error -> loop(N - 1, next(Seed), Bad + 1, H)
    end.

entry(S) ->
    try
        {A, S1} = number(S),
        {Rest, " " ++ S2} = some(fun("." ++ R) -> number(R); (_) -> error end, S1),
        {Verb, " " ++ S3} = method(S2),
        {Path, " " ++ S4} = some(fun("/" ++ R) -> some(fun letter/1, R); (_) -> error end, S3),
        {Status, " " ++ S5} = number(S4),
        {Bytes, S6} = byte_count(S5),
        {#entry{host = [A | Rest], verb = Verb, path = Path, status = Status, bytes = Bytes}, S6}
    catch
        error:{badmatch, _} -> error
    end.

method("GET" ++ S) -> {get, S};
method("POST" ++ S) -> {post, S};
method("PUT" ++ S) -> {put, S};
method(_) -> error.

byte_count("-" ++ S) -> {0, S};
byte_count(S) -> number(S).

number(S) ->
    case some(fun digit/1, S) of
        {Ds, R} -> {lists:foldl(fun(D, N) -> N * 10 + D - $0 end, 0, Ds), R};
        error -> error
    end.

digit([C | S]) when C >= $0, C =< $9 -> {C, S};
digit(_) -> error.

letter([C | S]) when C >= $a, C =< $z -> {C, S};
letter(_) -> error.

some(P, S) ->
    case upto(21, P, S) of
        {[], _} -> error;
        Found -> Found
    end.

upto(0, _, S) -> {[], S};
upto(Limit, P, S) ->
    case P(S) of
        {X, S1} ->
            {Xs, S2} = upto(Limit - 1, P, S1),
            {[X | Xs], S2};
        error -> {[], S}
    end.

pick(K, L) -> lists:nth(K rem 4 + 1, L).

line(Seed) ->
    pick(Seed, ["10.0.0.17 ", "192.168.14.201 ", "172.16.5.4 ", "10.20.30.40 "]) ++
        pick(Seed div 4, ["GET ", "POST ", "PUT ", "GET "]) ++
        pick(Seed div 16, ["/index ", "/api/users/search ", "/static/images/logo ", "/shop/cart "]) ++
        pick(Seed div 64, ["200 51234", "304 -", "404 162", "timeout"]).

score(#entry{host = Host, verb = Verb, path = Path, status = Status, bytes = Bytes}) ->
    lists:sum(Host) + case Verb of get -> 1; post -> 2; put -> 3 end
        + length(lists:append(Path)) + Status + Bytes.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
