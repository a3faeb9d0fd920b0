%% Sends frames with byte stuffing and a CRC over a noisy line to a receiver automaton.
-module(framing_twin).
-export([run/1]).

-define(FLAG, 16#7E).
-define(ESCAPE, 16#7D).
-define(RESIDUE, 16#F0B8).

-record(receiver, {state = hunting, buffer = [], accepted = 0, rejected = 0, digest = 0}).

run(N) ->
    R = exchange(N, 2463534242, #receiver{}),
    [R#receiver.accepted, R#receiver.rejected, R#receiver.digest].

crc_bits(0, Crc) -> Crc;
crc_bits(N, Crc) when Crc band 1 =:= 1 -> crc_bits(N - 1, (Crc bsr 1) bxor 16#8408);
crc_bits(N, Crc) -> crc_bits(N - 1, Crc bsr 1).

crc16(Bytes) -> lists:foldl(fun(Byte, Crc) -> crc_bits(8, Crc bxor Byte) end, 16#FFFF, Bytes).

stuff(Byte) when Byte =:= ?FLAG; Byte =:= ?ESCAPE; Byte < 16#20 -> [?ESCAPE, Byte bxor 16#20];
stuff(Byte) -> [Byte].

frame(Payload) ->
    Check = crc16(Payload) bxor 16#FFFF,
    [?FLAG | lists:flatmap(fun stuff/1, Payload ++ [Check band 16#FF, Check bsr 8])] ++ [?FLAG].

mix(Byte, H) -> (((H bsl 5) + H) bxor Byte) band 16#FFFFFF.

close(#receiver{buffer = []} = R) -> R;
close(#receiver{buffer = Bytes, accepted = Accepted, rejected = Rejected, digest = Digest} = R) ->
    case crc16(lists:reverse(Bytes)) of
        ?RESIDUE -> R#receiver{buffer = [], accepted = Accepted + 1,
                               digest = lists:foldl(fun mix/2, Digest, lists:nthtail(2, Bytes))};
        _ -> R#receiver{buffer = [], rejected = Rejected + 1}
    end.

accept(?FLAG, #receiver{state = hunting} = R) -> R#receiver{state = reading};
accept(_, #receiver{state = hunting} = R) -> R;
accept(?FLAG, #receiver{state = reading} = R) -> close(R);
accept(?ESCAPE, #receiver{state = reading} = R) -> R#receiver{state = escaped};
accept(Byte, #receiver{state = reading, buffer = Bytes} = R) -> R#receiver{buffer = [Byte | Bytes]};
accept(?FLAG, #receiver{state = escaped} = R) -> R#receiver{state = hunting, buffer = []};
accept(Byte, #receiver{state = escaped, buffer = Bytes} = R) ->
    R#receiver{state = reading, buffer = [Byte bxor 16#20 | Bytes]}.

xorshift(S0) ->
    S1 = (S0 bxor (S0 bsl 13)) band 16#FFFFFFFF,
    S2 = S1 bxor (S1 bsr 17),
    (S2 bxor (S2 bsl 5)) band 16#FFFFFFFF.

payload(0, _) -> [];
payload(N, S) -> [S rem 256 | payload(N - 1, xorshift(S))].

damage(_, _, []) -> [];
damage(0, Bit, [Byte | Rest]) -> [Byte bxor (1 bsl Bit) | Rest];
damage(Position, Bit, [Byte | Rest]) -> [Byte | damage(Position - 1, Bit, Rest)].

exchange(0, _, R) -> R;
exchange(N, S, R) ->
    Sent = frame(payload(16 + S rem 48, S)),
    exchange(N - 1, xorshift(S + 1),
             lists:foldl(fun accept/2, R, damage(S div 64 rem 200, S rem 8, Sent))).
