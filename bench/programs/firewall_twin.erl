%% Routes packets by longest prefix in a binary trie and filters them by rules.
-module(firewall_twin).
-export([run/1]).

-record(packet, {source, target, proto, port}).

run(N) -> loop(N, table(500, 99, empty), 4242, 0, 0).

loop(0, _, _, Dropped, H) -> [Dropped, H];
loop(N, Routes, S, Dropped, H) ->
    P = arrival(S),
    case allowed(policy(), P) of
        true -> loop(N - 1, Routes, next(S), Dropped, mix(H, route(Routes, 30, P#packet.target, 0)));
        false -> loop(N - 1, Routes, next(S), Dropped + 1, H)
    end.

table(0, _, T) -> T;
table(N, S, T) -> table(N - 1, next(S), insert(6 + S rem 15, 30, S, 1 + S rem 16, T)).

insert(Len, Bit, Addr, Hop, empty) -> insert(Len, Bit, Addr, Hop, {none, empty, empty});
insert(0, _, _, Hop, {_, Zero, One}) -> {Hop, Zero, One};
insert(Len, Bit, Addr, Hop, {H, Zero, One}) ->
    case (Addr bsr Bit) band 1 of
        1 -> {H, Zero, insert(Len - 1, Bit - 1, Addr, Hop, One)};
        0 -> {H, insert(Len - 1, Bit - 1, Addr, Hop, Zero), One}
    end.

route(empty, _, _, Best) -> Best;
route({H, Zero, One}, Bit, Addr, Best) ->
    Child = case (Addr bsr Bit) band 1 of 1 -> One; 0 -> Zero end,
    route(Child, Bit - 1, Addr, case H of none -> Best; _ -> H end).

holds({from, Net, Len}, P) -> P#packet.source bsr (31 - Len) =:= Net;
holds({proto, Q}, P) -> P#packet.proto =:= Q;
holds({ports, L}, P) -> lists:member(P#packet.port, L);
holds({both, A, B}, P) -> holds(A, P) andalso holds(B, P);
holds({'not', A}, P) -> not holds(A, P).

allowed([], _) -> false;
allowed([{Test, Answer} | Rest], P) ->
    case holds(Test, P) of
        true -> Answer;
        false -> allowed(Rest, P)
    end.

policy() ->
    [{{from, 5, 4}, false},
     {{both, {proto, tcp}, {ports, [22, 25, 80, 110]}}, true},
     {{both, {proto, udp}, {both, {ports, [53, 67, 123]}, {'not', {from, 1, 2}}}}, true},
     {{both, {proto, icmp}, {from, 0, 1}}, false},
     {{'not', {ports, [0, 7, 19, 23, 69, 111]}}, true}].

arrival(S) ->
    #packet{source = S, target = next(S bxor 21845), port = (S bsr 4) band 127,
            proto = case S rem 3 of 0 -> tcp; 1 -> udp; 2 -> icmp end}.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
