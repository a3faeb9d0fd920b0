%% Encoder.v and its client in Erlang.
-module(encoding_twin).
-export([run/1]).

run(N) ->
    Payloads = lists:append(lists:duplicate(462, [<<0:Size/unit:8>> || Size <- lists:seq(0, 63)])),
    [lists:sum([byte_size(encode(Payloads)) || _ <- lists:seq(1, N)])].

encode(Payloads) -> <<<<(byte_size(Payload)):32, Payload/binary>> || Payload <- Payloads>>.
