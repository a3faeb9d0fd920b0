%% Decoder.v and its client in Erlang.
-module(decoding_twin).
-export([run/1]).

run(N) ->
    Bytes = binary:copy(<<<<Size:32, 0:Size/unit:8>> || Size <- lists:seq(0, 63)>>, 462),
    [lists:sum([length(element(1, decode(Bytes, []))) || _ <- lists:seq(1, N)])].

decode(<<Size:32, Payload:Size/binary, Rest/binary>>, Done) -> decode(Rest, [Payload | Done]);
decode(Rest, Done) -> {lists:reverse(Done), Rest}.
