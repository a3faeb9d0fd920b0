%% Decodes 1 MB of frames N times: an Erlang client of Decoder.v.
-module(decoding).
-export([run/1]).

-spec run(non_neg_integer()) -> [integer()].
run(N) ->
    Bytes = binary:copy(<<<<Size:32, 0:Size/unit:8>> || Size <- lists:seq(0, 63)>>, 462),
    [lists:sum([length(element(1, decoder:decode(Bytes))) || _ <- lists:seq(1, N)])].
