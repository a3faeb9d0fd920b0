%% The values that --check passes around, and their two forms: Coq's text and Erlang's term.
-module(coq2beam_values).
-export([to_coq/1, apply_in_coq/4, to_erlang/1, from_erlang/3]).
-export_type([value/0, body/0, test/0]).

-type value() ::
    {scalar, coq2beam_shapes:scalar(), integer() | float() | atom() | binary()}
    | {data, coq2beam_shapes:constructor(), [value()]}
    | {function, pos_integer(), body()}.

%% A simple function's code. The integers are the places of its arguments.
-type body() ::
    {constant, value()}
    | {argument, pos_integer()}
    | {add, coq2beam_shapes:scalar(), pos_integer(), body()}
    | {branch, test(), body(), body()}.

-type test() ::
    {even, coq2beam_shapes:scalar(), pos_integer()}
    | {leb, coq2beam_shapes:scalar(), pos_integer(), pos_integer()}
    | {first, coq2beam_shapes:constructor(), pos_integer()}.

%% Coq could not hold a larger unary number, so it cannot be what Coq has computed.
-define(LARGEST_NAT, 100_000_000).

-spec to_coq(value()) -> unicode:chardata().
to_coq({scalar, Kind, Scalar}) ->
    scalar(Kind, Scalar);
to_coq({data, #{coq := Constructor, slots := Slots}, Fields}) ->
    apply_in_coq(Constructor, Slots, Fields, "_");
to_coq({function, Arity, Body}) ->
    ["(fun", [[" ", variable(Place)] || Place <- lists:seq(1, Arity)], " => ", body(Body), ")"].

%% Fills the slots for values with Values, and all others with Filler.
-spec apply_in_coq(string(), [atom()], [value()], string()) -> unicode:chardata().
apply_in_coq(Function, Slots, Values, Filler) ->
    Fill = fun
        (value, [Value | Rest]) -> {[" ", to_coq(Value)], Rest};
        (_, Rest) -> {[" ", Filler], Rest}
    end,
    {Arguments, []} = lists:mapfoldl(Fill, Values, Slots),
    ["(", Function, Arguments, ")"].

-spec scalar(coq2beam_shapes:scalar(), number() | atom() | binary()) -> unicode:chardata().
scalar(Kind, N) when Kind =:= any; Kind =:= nat -> io_lib:format("~b%nat", [N]);
scalar(positive, N) -> io_lib:format("~b%positive", [N]);
scalar(n, N) -> io_lib:format("~b%N", [N]);
scalar(z, N) -> io_lib:format("(~b)%Z", [N]);
scalar(ascii, N) -> io_lib:format("\"~3..0b\"%char", [N]);
scalar(byte, N) -> io_lib:format("Init.Byte.x~2.16.0b", [N]);
scalar(int63, N) -> io_lib:format("~b%uint63", [N]);
scalar(float, Special) when is_atom(Special) -> ["PrimFloat.", atom_to_list(Special)];
scalar(float, Float) -> io_lib:format("(~ts)%float", [float_to_list(Float, [short])]);
scalar(pstring, Bytes) ->
    Pieces = [["(PrimString.cat (PrimString.make 1 ", scalar(int63, B), ") "] || <<B>> <= Bytes],
    ["(", Pieces, "(PrimString.make 0 0)", [")" || _ <- Pieces], ")%uint63"].

-spec body(body()) -> unicode:chardata().
body({constant, Value}) -> to_coq(Value);
body({argument, Place}) -> variable(Place);
body({add, Kind, At, Body}) -> ["(", module(Kind), ".add ", variable(At), " ", body(Body), ")"];
body({branch, Test, Yes, No}) -> ["(if ", test(Test), " then ", body(Yes), " else ", body(No), ")"].

-spec test(test()) -> unicode:chardata().
test({even, Kind, Place}) -> [module(Kind), ".even ", variable(Place)];
test({leb, Kind, Left, Right}) -> [module(Kind), ".leb ", variable(Left), " ", variable(Right)];
test({first, _, Place}) -> variable(Place).

-spec module(coq2beam_shapes:scalar()) -> string().
module(z) -> "BinInt.Z";
module(n) -> "BinNat.N";
module(_) -> "Init.Nat".

-spec variable(pos_integer()) -> string().
variable(Place) -> "x" ++ integer_to_list(Place).

-spec to_erlang(value()) -> term().
to_erlang({scalar, _, Scalar}) -> Scalar;
to_erlang({data, #{form := Form}, Fields}) -> build(Form, lists:map(fun to_erlang/1, Fields));
to_erlang({function, Arity, Body}) -> closure(Arity, Body, []).

-spec closure(non_neg_integer(), body(), [term()]) -> term().
closure(0, Body, Arguments) -> evaluate(Body, list_to_tuple(lists:reverse(Arguments)));
closure(Arity, Body, Arguments) -> fun(Next) -> closure(Arity - 1, Body, [Next | Arguments]) end.

-spec evaluate(body(), tuple()) -> term().
evaluate({constant, Value}, _) -> to_erlang(Value);
evaluate({argument, Place}, Arguments) -> element(Place, Arguments);
evaluate({add, _, Place, Body}, Arguments) -> element(Place, Arguments) + evaluate(Body, Arguments);
evaluate({branch, Test, Yes, No}, Arguments) ->
    case holds(Test, Arguments) of
        true -> evaluate(Yes, Arguments);
        false -> evaluate(No, Arguments)
    end.

-spec holds(test(), tuple()) -> boolean().
holds({even, _, Place}, Arguments) -> element(Place, Arguments) band 1 =:= 0;
holds({leb, _, Left, Right}, Arguments) -> element(Left, Arguments) =< element(Right, Arguments);
holds({first, First, Place}, Arguments) -> match(First, element(Place, Arguments)) =/= [].

-spec build(coq2beam_shapes:form(), [term()]) -> term().
build({tag, Tag}, []) -> Tag;
build({tag, Tag}, Fields) -> list_to_tuple([Tag | Fields]);
build(tuple, Fields) -> list_to_tuple(Fields);
build(nil, []) -> [];
build(cons, [Head, Tail]) -> [Head | Tail];
build(unboxed, [Field]) -> Field;
build(binary, [Bytes]) -> list_to_binary(Bytes).

%% The fields of Term if this constructor has built it, as a list of one list or of none.
-spec match(coq2beam_shapes:constructor(), term()) -> [[term()]].
match(#{form := Form, fields := Types}, Term) ->
    [Fields || Fields <- take_apart(Form, Term), length(Fields) =:= length(Types)].

-spec take_apart(coq2beam_shapes:form(), term()) -> [[term()]].
take_apart({tag, Tag}, Tag) -> [[]];
take_apart({tag, Tag}, Term) when element(1, Term) =:= Tag, tuple_size(Term) > 1 ->
    [tl(tuple_to_list(Term))];
take_apart(tuple, Term) when is_tuple(Term) -> [tuple_to_list(Term)];
take_apart(nil, []) -> [[]];
take_apart(cons, [Head | Tail]) -> [[Head, Tail]];
take_apart(unboxed, Term) -> [[Term]];
take_apart(binary, Term) when is_binary(Term) -> [[binary_to_list(Term)]];
take_apart(_, _) -> [].

%% Throws ill_typed for a term that is no value of this type.
-spec from_erlang(coq2beam_shapes:type(), term(), coq2beam_shapes:table()) -> value().
from_erlang({scalar, Kind}, Term, _) ->
    is_scalar(Kind, Term) orelse throw(ill_typed),
    {scalar, Kind, Term};
from_erlang(Type, Term, Table) ->
    case [{C, Fields} || C <- maps:get(Type, Table), Fields <- match(C, Term)] of
        [{#{fields := Types} = Constructor, Fields} | _] ->
            {data, Constructor, [from_erlang(T, F, Table) || {T, F} <- lists:zip(Types, Fields)]};
        [] ->
            throw(ill_typed)
    end.

-spec is_scalar(coq2beam_shapes:scalar(), term()) -> boolean().
is_scalar(float, Term) -> is_float(Term) orelse lists:member(Term, [infinity, neg_infinity, nan]);
is_scalar(pstring, Term) -> is_binary(Term);
is_scalar(_, Term) when not is_integer(Term) -> false;
is_scalar(z, _) -> true;
is_scalar(n, N) -> N >= 0;
is_scalar(positive, N) -> N >= 1;
is_scalar(int63, N) -> N >= 0 andalso N < 1 bsl 63;
is_scalar(Kind, N) when Kind =:= ascii; Kind =:= byte -> N >= 0 andalso N =< 255;
is_scalar(_, N) -> N >= 0 andalso N =< ?LARGEST_NAT.
