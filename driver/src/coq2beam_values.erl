%% The values that --check passes around, and their two forms: Coq's text and Erlang's term.
-module(coq2beam_values).
-export([arguments_to_coq/1, owner/1, to_erlang/1, apply_in_erlang/4, from_erlang/3]).
-export_type([value/0, body/0, test/0, part/0]).

%% A function has the types of its arguments.
-type value() ::
    {scalar, coq2beam_shapes:scalar(), integer() | float() | atom() | binary()}
    | {data, coq2beam_shapes:constructor(), [value()]}
    | {function, [coq2beam_shapes:type()], body()}
    | erased.

%% A simple function's code. The integers are the places of its arguments. `decide` is a branch
%% whose values may hold proofs about its test.
-type body() ::
    {constant, value()}
    | {argument, pos_integer()}
    | {add, coq2beam_shapes:scalar(), pos_integer(), body()}
    | {branch | decide, test(), body(), body()}.

-type test() ::
    {even, coq2beam_shapes:scalar(), pos_integer()}
    | {leb | ltb, coq2beam_shapes:scalar(), pos_integer(), pos_integer()}
    | {equal, pos_integer(), pos_integer()}
    | {first, coq2beam_shapes:constructor(), pos_integer()}.

%% A function or a stream inside a result, with the Ltac pattern that finds it there as ?part. A
%% function is given as one that takes a list.
-type part() :: {Pattern :: unicode:chardata(), coq2beam_shapes:type(), term()}.

%% Coq could not hold a larger unary number, so it cannot be what Coq has computed.
-define(LARGEST_NAT, 100_000_000).

%% Whether the Elixir style's Some cannot leave this term bare.
-define(NEEDS_BOX(Term), (Term =:= nil orelse (is_tuple(Term) andalso tuple_size(Term) =:= 1))).

-define(WAITING, 'waiting for arguments').

%% Each proof that is needed is a hole, which is marked with its owner: the innermost constructor, or
%% else the outermost function, around it. A precondition's owner is 0.
-spec arguments_to_coq([value()]) -> unicode:chardata().
arguments_to_coq(Values) -> [[" ", to_coq(Value, 0, outside)] || Value <- Values].

-spec owner(value()) -> pos_integer().
owner(Value) -> 1 + erlang:phash2(Value).

-spec to_coq(value(), non_neg_integer(), outside | in_function) -> unicode:chardata().
to_coq({scalar, Kind, Scalar}, _, _) ->
    scalar(Kind, Scalar);
to_coq(erased, Owner, _) ->
    ["ltac:(coq2beam_erased ", scalar(n, Owner), ")"];
to_coq({data, #{form := {truth, Truth}}, []}, Owner, _) ->
    ["ltac:(coq2beam_truth ", scalar(n, Owner), " ", atom_to_list(Truth), ")"];
to_coq({data, Constructor, Fields} = Value, Outer, Where) ->
    Owner = if Where =:= outside -> owner(Value); true -> Outer end,
    Proof = ["(@proof ", scalar(n, Owner), " _ _)"],
    construct(Constructor, [to_coq(Field, Owner, Where) || Field <- Fields], Proof);
to_coq({function, Arguments, Body} = Value, Outer, Where) ->
    Owner = if Where =:= outside -> owner(Value); true -> Outer end,
    Variables = [[" ", variable(Place)] || {Place, _} <- lists:enumerate(Arguments)],
    ["(fun", Variables, " => ", body(Body, Owner), ")"].

%% Coq infers the types and the parameters.
-spec construct(coq2beam_shapes:constructor(), [Text], Text) -> Text when Text :: unicode:chardata().
construct(#{coq := Constructor, slots := Slots}, Fields, Proof) ->
    Fill = fun
        (value, [Field | Rest]) -> {[" ", Field], Rest};
        (proof, Rest) -> {[" ", Proof], Rest};
        (_, Rest) -> {" _", Rest}
    end,
    {Arguments, []} = lists:mapfoldl(Fill, Fields, Slots),
    ["(", Constructor, Arguments, ")"].

-spec scalar(coq2beam_shapes:scalar(), number() | atom() | binary()) -> unicode:chardata().
scalar(Kind, N) when Kind =:= any; Kind =:= cast; Kind =:= nat -> io_lib:format("~b%nat", [N]);
scalar(positive, N) -> io_lib:format("~b%positive", [N]);
scalar(n, N) -> io_lib:format("(~b%N)", [N]);
scalar(z, N) -> io_lib:format("(~b)%Z", [N]);
scalar(ascii, N) -> io_lib:format("\"~3..0b\"%char", [N]);
scalar(byte, N) -> io_lib:format("Init.Byte.x~2.16.0b", [N]);
scalar(int63, N) -> io_lib:format("~b%uint63", [N]);
scalar(float, Special) when is_atom(Special) -> ["PrimFloat.", atom_to_list(Special)];
scalar(float, Float) -> io_lib:format("(~ts)%float", [float_to_list(Float, [short])]);
scalar(pstring, Bytes) ->
    Pieces = [["(PrimString.cat (PrimString.make 1 ", scalar(int63, B), ") "] || <<B>> <= Bytes],
    ["(", Pieces, "(PrimString.make 0 0)", [")" || _ <- Pieces], ")%uint63"].

-spec body(body(), non_neg_integer()) -> unicode:chardata().
body({constant, Value}, Owner) ->
    to_coq(Value, Owner, in_function);
body({argument, Place}, _) ->
    variable(Place);
body({add, Kind, Place, Body}, Owner) ->
    ["(", module(Kind), ".add ", variable(Place), " ", body(Body, Owner), ")"];
body({branch, Test, Yes, No}, Owner) ->
    ["(if ", test(Test), " then ", body(Yes, Owner), " else ", body(No, Owner), ")"];
body({decide, Test, Yes, No}, Owner) ->
    ["(@decide _ (", test(Test), ")", [[" (fun _ => ", body(B, Owner), ")"] || B <- [Yes, No]], ")"].

-spec test(test()) -> unicode:chardata().
test({even, Kind, Place}) ->
    [module(Kind), ".even ", variable(Place)];
test({equal, Left, Right}) ->
    ["ltac:(coq2beam_equal ", variable(Left), " ", variable(Right), ")"];
test({first, _, Place}) ->
    variable(Place);
test({Order, Kind, Left, Right}) ->
    [module(Kind), ".", atom_to_list(Order), " ", variable(Left), " ", variable(Right)].

-spec module(coq2beam_shapes:scalar()) -> string().
module(z) -> "BinInt.Z";
module(n) -> "BinNat.N";
module(positive) -> "BinPos.Pos";
module(_) -> "Init.Nat".

-spec variable(pos_integer()) -> string().
variable(Place) -> "x" ++ integer_to_list(Place).

%% A function takes its arguments one by one, less those that are erased. To Erlang, a function that
%% returns a record of just one function is a single function.
-spec to_erlang(value()) -> term().
to_erlang(erased) ->
    '__';
to_erlang({scalar, _, Scalar}) ->
    Scalar;
to_erlang({data, #{form := Form}, Fields}) ->
    build(Form, lists:map(fun to_erlang/1, Fields));
to_erlang(Function) ->
    case takes_arguments(Function) of
        true -> returned(Function);
        false -> fun() -> returned(Function) end
    end.

-spec takes_arguments(value()) -> boolean().
takes_arguments({data, #{form := unboxed}, [Field]}) -> takes_arguments(Field);
takes_arguments({function, [erased | Types], Body}) -> takes_arguments({function, Types, Body});
takes_arguments({function, [], {constant, Value}}) -> takes_arguments(Value);
takes_arguments({function, Types, _}) -> Types =/= [];
takes_arguments(_) -> false.

-spec returned(value()) -> term().
returned({data, #{form := unboxed}, [Field]}) -> returned(Field);
returned({function, Types, Body}) -> closure(Types, Body, []);
returned(Value) -> to_erlang(Value).

-spec closure([coq2beam_shapes:type()], body(), [term()]) -> term().
closure([], Body, Arguments) -> evaluate(Body, list_to_tuple(lists:reverse(Arguments)));
closure([erased | Types], Body, Arguments) -> closure(Types, Body, [to_erlang(erased) | Arguments]);
closure([_ | Types], Body, Arguments) -> fun(Next) -> closure(Types, Body, [Next | Arguments]) end.

-spec evaluate(body(), tuple()) -> term().
evaluate({constant, Value}, _) -> returned(Value);
evaluate({argument, Place}, Arguments) -> element(Place, Arguments);
evaluate({add, _, Place, Body}, Arguments) -> element(Place, Arguments) + evaluate(Body, Arguments);
evaluate({_, Test, Yes, No}, Arguments) ->
    case holds(Test, Arguments) of
        true -> evaluate(Yes, Arguments);
        false -> evaluate(No, Arguments)
    end.

-spec holds(test(), tuple()) -> boolean().
holds({even, _, Place}, Arguments) -> element(Place, Arguments) band 1 =:= 0;
holds({leb, _, Left, Right}, Arguments) -> element(Left, Arguments) =< element(Right, Arguments);
holds({ltb, _, Left, Right}, Arguments) -> element(Left, Arguments) < element(Right, Arguments);
holds({equal, Left, Right}, Arguments) -> element(Left, Arguments) =:= element(Right, Arguments);
holds({first, First, Place}, Arguments) -> match(First, element(Place, Arguments)) =/= [].

-spec build(coq2beam_shapes:form(), [term()]) -> term().
build({tag, Tag}, []) -> Tag;
build({tag, Tag}, Fields) -> list_to_tuple([Tag | Fields]);
build({truth, Truth}, []) -> Truth;
build({call, Builder}, Fields) -> Builder(Fields);
build({struct, Name, Keys}, Fields) -> maps:from_list([{'__struct__', Name} | lists:zip(Keys, Fields)]);
build(present, [Field]) when ?NEEDS_BOX(Field) -> {Field};
build(present, [Field]) -> Field;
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
take_apart({truth, Truth}, Truth) -> [[]];
take_apart({struct, Name, Keys}, #{'__struct__' := Name} = Term) when map_size(Term) =:= length(Keys) + 1 ->
    [[Field || Key <- Keys, #{Key := Field} <- [Term]]];
take_apart(present, {Field}) when ?NEEDS_BOX(Field) -> [[Field]];
take_apart(present, Term) -> [[Term] || not ?NEEDS_BOX(Term)];
take_apart(tuple, Term) when is_tuple(Term) -> [tuple_to_list(Term)];
take_apart(nil, []) -> [[]];
take_apart(cons, [Head | Tail]) -> [[Head, Tail]];
take_apart(unboxed, Term) -> [[Term]];
take_apart(binary, Term) when is_binary(Term) -> [[binary_to_list(Term)]];
take_apart(_, _) -> [].

%% Runs a function that takes a list of arguments. If its result is a record of just one function, it
%% takes that one's arguments too, so the call has to wait for them.
-spec apply_in_erlang(coq2beam_shapes:run(), [value()], coq2beam_shapes:type(), coq2beam_shapes:table()) ->
    term().
apply_in_erlang(Run, Inputs, Result, Table) ->
    Arguments = [to_erlang(Input) || Input <- Inputs, Input =/= erased],
    case parameters(Result, Table) of
        [] -> Run(Arguments);
        _ -> {?WAITING, fun(More) -> Run(Arguments ++ More) end}
    end.

-spec parameters(coq2beam_shapes:type(), coq2beam_shapes:table()) -> [coq2beam_shapes:type()].
parameters({function, Arguments, Result}, Table) ->
    Arguments ++ parameters(Result, Table);
parameters(Type, #{shapes := Shapes} = Table) ->
    [P || #{Type := [#{form := unboxed, fields := [Field]}]} <- [Shapes], P <- parameters(Field, Table)].

%% A result as a Coq term with holes, and the parts that are left to compare. Throws ill_typed for a
%% term that is no value of this type.
-spec from_erlang(coq2beam_shapes:type(), term(), coq2beam_shapes:table()) ->
    {unicode:chardata(), [part()]}.
from_erlang(erased, _, _) ->
    {"_", []};
from_erlang({function, _, erased}, _, _) ->
    {"_", []};
from_erlang({scalar, cast}, Term, _) ->
    case is_scalar(nat, Term) of
        true -> {["(behind_cast (Some ", scalar(nat, Term), ") _)"], []};
        false -> {"(behind_cast None _)", []}
    end;
from_erlang({scalar, Kind}, Term, _) ->
    is_scalar(Kind, Term) orelse throw(ill_typed),
    {scalar(Kind, Term), []};
from_erlang({function, _, _} = Type, {?WAITING, Run}, _) ->
    {"_", [{"?part", Type, Run}]};
from_erlang({function, _, _} = Type, Term, Table) ->
    Arity = length([P || P <- parameters(Type, Table), P =/= erased]),
    %% One of the inputs, which take their arguments one by one, may come back as it went in.
    IsInput = is_function(Term, 1) andalso erlang:fun_info(Term, module) =:= {module, ?MODULE},
    Run =
        if
            is_function(Term, Arity) -> fun(Arguments) -> apply(Term, Arguments) end;
            IsInput -> fun(Arguments) -> lists:foldl(fun(Next, F) -> F(Next) end, Term, Arguments) end;
            true -> throw(ill_typed)
        end,
    {"_", [{"?part", Type, Run}]};
from_erlang(Type, Term, #{views := Views}) when is_map_key(Type, Views) ->
    {"_", [{"?part", Type, Term}]};
from_erlang(Type, Term, #{shapes := Shapes} = Table) ->
    case [{C, Fields} || C <- maps:get(Type, Shapes), Fields <- match(C, Term)] of
        [{#{form := {truth, Truth}}, _} | _] ->
            {["(truth ", atom_to_list(Truth), " _)"], []};
        [{#{fields := Types} = Constructor, Fields} | _] ->
            Converted = [from_erlang(T, F, Table) || {T, F} <- lists:zip(Types, Fields)],
            {Texts, Inner} = lists:unzip(Converted),
            Around = fun(Place, Pattern) ->
                Holes = fun(Count) -> lists:duplicate(Count, "_") end,
                construct(Constructor, Holes(Place - 1) ++ [Pattern | Holes(length(Types) - Place)], "_")
            end,
            Parts = [
                {Around(Place, Pattern), T, Part}
             || {Place, OfField} <- lists:enumerate(Inner), {Pattern, T, Part} <- OfField
            ],
            {construct(Constructor, Texts, "_"), Parts};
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
