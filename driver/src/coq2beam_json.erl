%% Coq's dialect of JSON, straight from Coq and so trusted: commas mean nothing, and the only escape
%% is the doubled quote. Numbers and booleans stay text.
-module(coq2beam_json).
-export([parse/1]).
-export_type([json/0, object/0]).

-type json() :: binary() | [json()] | object().
-type object() :: #{atom() => json()}.

-define(IS_GAP(C), (C =< $\s orelse C =:= $, orelse C =:= $:)).

-spec parse(binary()) -> json().
parse(Bytes) -> element(1, value(Bytes)).

-spec value(binary()) -> {json(), Rest :: binary()}.
value(<<C, Rest/binary>>) when ?IS_GAP(C) -> value(Rest);
value(<<${, Rest/binary>>) -> object(Rest, []);
value(<<$[, Rest/binary>>) -> array(Rest, []);
value(<<$", Rest/binary>>) -> string(Rest, Rest, 0);
value(Bytes) -> word(Bytes, <<>>).

-spec object(binary(), [{atom(), json()}]) -> {object(), Rest :: binary()}.
object(<<C, Rest/binary>>, Members) when ?IS_GAP(C) ->
    object(Rest, Members);
object(<<$}, Rest/binary>>, Members) ->
    {maps:from_list(Members), Rest};
object(<<$", Bytes/binary>>, Members) ->
    {Key, AfterKey} = string(Bytes, Bytes, 0),
    {Value, Rest} = value(AfterKey),
    object(Rest, [{binary_to_atom(Key), Value} | Members]).

-spec array(binary(), [json()]) -> {[json()], Rest :: binary()}.
array(<<C, Rest/binary>>, Items) when ?IS_GAP(C) ->
    array(Rest, Items);
array(<<$], Rest/binary>>, Items) ->
    {lists:reverse(Items), Rest};
array(Bytes, Items) ->
    {Item, Rest} = value(Bytes),
    array(Rest, [Item | Items]).

-spec string(binary(), binary(), non_neg_integer()) -> {binary(), Rest :: binary()}.
string(<<$", $", Bytes/binary>>, Start, Length) ->
    {Tail, Rest} = string(Bytes, Bytes, 0),
    {<<Start:Length/binary, $", Tail/binary>>, Rest};
string(<<$", Rest/binary>>, Start, Length) ->
    {binary_part(Start, 0, Length), Rest};
string(<<_, Rest/binary>>, Start, Length) ->
    string(Rest, Start, Length + 1).

-spec word(binary(), binary()) -> {binary(), Rest :: binary()}.
word(<<C, _/binary>> = Rest, Word) when ?IS_GAP(C) -> {Word, Rest};
word(<<C, Rest/binary>>, Word) -> word(Rest, <<Word/binary, C>>).
