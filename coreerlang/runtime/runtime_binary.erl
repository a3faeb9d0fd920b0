%% Erlang's bit syntax, for prelude/binary.sexp. A width that is written out is much faster than one
%% in a variable, so the usual ones have clauses of their own.
-module(runtime_binary).
-compile([export_all, nowarn_export_all]).

%% The big-endian number of Width bytes at Offset.
-spec '$get_be'(binary(), integer(), integer()) -> non_neg_integer().
'$get_be'(Bytes, Offset, Width) ->
    case {Width, Bytes} of
        {2, <<_:Offset/binary, N:16, _/binary>>} -> N;
        {4, <<_:Offset/binary, N:32, _/binary>>} -> N;
        {_, <<_:Offset/binary, N:Width/unit:8, _/binary>>} -> N;
        _ -> error(badarg)
    end.

%% The little-endian number of Width bytes at Offset.
-spec '$get_le'(binary(), integer(), integer()) -> non_neg_integer().
'$get_le'(Bytes, Offset, Width) ->
    case {Width, Bytes} of
        {2, <<_:Offset/binary, N:16/little, _/binary>>} -> N;
        {4, <<_:Offset/binary, N:32/little, _/binary>>} -> N;
        {_, <<_:Offset/binary, N:Width/little-unit:8, _/binary>>} -> N;
        _ -> error(badarg)
    end.

-spec '$of_be'(integer(), integer()) -> binary().
'$of_be'(2, N) -> <<N:16>>;
'$of_be'(4, N) -> <<N:32>>;
'$of_be'(Width, N) -> <<N:Width/unit:8>>.

-spec '$of_le'(integer(), integer()) -> binary().
'$of_le'(2, N) -> <<N:16/little>>;
'$of_le'(4, N) -> <<N:32/little>>;
'$of_le'(Width, N) -> <<N:Width/little-unit:8>>.

%% Gives {Payloads, Rest}, with the last payload first.
-spec '$frames'(binary(), integer(), [binary()]) -> {[binary()], binary()}.
'$frames'(Bytes, Width, Done) ->
    case {Bytes, Width} of
        {<<Size:16, Payload:Size/binary, Rest/binary>>, 2} ->
            '$frames'(Rest, Width, [Payload | Done]);
        {<<Size:32, Payload:Size/binary, Rest/binary>>, 4} ->
            '$frames'(Rest, Width, [Payload | Done]);
        {<<Size:Width/unit:8, Payload:Size/binary, Rest/binary>>, _} ->
            '$frames'(Rest, Width, [Payload | Done]);
        _ ->
            {Done, Bytes}
    end.

%% Puts its size before each payload.
-spec '$of_frames'(integer(), [binary()]) -> binary().
'$of_frames'(2, Payloads) -> <<<<(byte_size(P)):16, P/binary>> || P <- Payloads>>;
'$of_frames'(4, Payloads) -> <<<<(byte_size(P)):32, P/binary>> || P <- Payloads>>;
'$of_frames'(Width, Payloads) -> <<<<(byte_size(P)):Width/unit:8, P/binary>> || P <- Payloads>>.
