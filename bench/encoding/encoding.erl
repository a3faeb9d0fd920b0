%% Encodes 1 MB of frames N times: an Erlang client of Encoder.v.
-module(encoding).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) ->
    Payloads = lists:append(lists:duplicate(462, [<<0:Size/unit:8>> || Size <- lists:seq(0, 63)])),
    [lists:sum([byte_size(encoder:encode(Payloads)) || _ <- lists:seq(1, N)])].
