%% What --check knows of a root: how its arguments and its result are built, in Coq and in Erlang.
%%
%% The dumps give the types as extraction sees them, and Coq tells which arguments were erased.
%% Whatever cannot be generated or compared is refused by throwing {untestable, Reason}.
-module(coq2beam_shapes).
-export([describe/3, flatten/1]).
-export_type([type/0, shape/0, constructor/0, form/0, scalar/0, table/0, subject/0]).

-import(coq2beam_names, [last/1]).

%% `any` is a type variable: nat in Coq, and an integer in Erlang even with --plain.
-type scalar() :: any | nat | positive | n | z | ascii | byte | int63 | float | pstring.

%% A closed type with no alias in it.
-type type() ::
    {scalar, scalar()} | {data, coq2beam_dump:declaration(), [type()]} | {arrow, type(), type()}.

%% `coq` is the term that builds it, and `slots` that term's arguments. `form` is its Erlang shape.
-type constructor() :: #{coq := string(), slots := slots(), fields := [type()], form := form()}.
-type slots() :: [coq2beam_query:kind() | parameter].
-type form() :: {tag, atom()} | tuple | nil | cons | unboxed | binary.

-type shape() :: [constructor()].
-type table() :: #{type() => shape()}.

%% `inputs` has the data types inside the arguments; `outputs` those inside the result.
-type subject() :: #{
    slots := [type | value],
    arguments := [type()],
    result := type(),
    inputs := table(),
    outputs := table()
}.

-type declaration() :: coq2beam_dump:declaration().
-type bound() :: #{string() => type()}.
-type context() :: {input | output, coq2beam_coqtop:coq(), coq2beam_program:program()}.

%% Only a type that recurs at ever larger arguments has more instances.
-define(MOST_TYPES, 500).

-spec describe(coq2beam_coqtop:coq(), coq2beam_roots:root(), coq2beam_program:program()) ->
    subject().
describe(Coq, #{wrapper := Name, dumped := Dumped}, #{index := Index} = Program) ->
    #{type := Dump} = Wrapper = coq2beam_dump:term(Dumped, Index),
    Slots = lists:map(fun slot/1, lists:droplast(coq2beam_query:signature(Coq, Name))),
    {Arguments, Result} = flatten(close(Dump, Wrapper, #{}, Index)),
    length(Arguments) =:= length([value || value <- Slots]) orelse
        untestable("extraction changes its arguments", []),
    #{
        slots => Slots,
        arguments => Arguments,
        result => Result,
        outputs => tabulate([Result], #{}, {output, Coq, Program}),
        inputs => tabulate(Arguments, #{}, {input, Coq, Program})
    }.

-spec slot({coq2beam_query:kind(), string()}) -> type | value.
slot({value, _}) -> value;
slot({type, Sort}) when Sort =:= "Type"; Sort =:= "Set" -> type;
slot({type, Sort}) -> untestable("it is polymorphic over `~ts`, which has no default", [Sort]);
slot({proof, Statement}) -> untestable("it has a precondition, `~ts`", [Statement]).

%% A function's arguments and its result.
-spec flatten(type()) -> {[type()], type()}.
flatten({arrow, Argument, Rest}) ->
    {Arguments, Result} = flatten(Rest),
    {[Argument | Arguments], Result};
flatten(Result) ->
    {[], Result}.

%% Resolves a type as it stands in the declaration From, whose variables are bound by Bound.
-spec close(coq2beam_dump:type(), declaration(), bound(), coq2beam_dump:index()) -> type().
close({var, Variable}, _, Bound, _) ->
    maps:get(Variable, Bound, {scalar, any});
close({arrow, Left, Right}, From, Bound, Index) ->
    {arrow, close(Left, From, Bound, Index), close(Right, From, Bound, Index)};
close({glob, "%process", _}, _, _, _) ->
    untestable("it has effects: its type mentions Process", []);
close({glob, Name, Arguments}, From, Bound, Index) ->
    Closed = fun() -> [close(Argument, From, Bound, Index) || Argument <- Arguments] end,
    case {scalars(), coq2beam_dump:resolve({type, Name}, From, Index)} of
        {#{Name := Scalar}, _} ->
            {scalar, Scalar};
        {_, [#{kind := inductive} = Type | _]} ->
            {data, Type, Closed()};
        {_, [#{type := Body} = Alias | _]} when Body =/= axiom ->
            close(Body, Alias, bind(Alias, Closed()), Index);
        _ ->
            untestable("the type `~ts` is opaque to Erlang or to Coq", [Name])
    end;
close(dummy, _, _, _) ->
    untestable("it takes or gives a proof or a type inside a value", []);
close(_, _, _, _) ->
    untestable("its type is computed from a value", []).

-spec bind(declaration(), [type()]) -> bound().
bind(#{parameters := Parameters}, Arguments) -> maps:from_list(lists:zip(Parameters, Arguments)).

-spec scalars() -> #{string() => scalar()}.
scalars() ->
    #{
        "%nat" => nat, "%positive" => positive, "%N" => n, "%Z" => z,
        "%ascii" => ascii, "%byte" => byte,
        "%int63" => int63, "PrimInt63.int" => int63,
        "%float" => float, "PrimFloat.float" => float,
        "%pstring" => pstring, "PrimString.string" => pstring
    }.

-spec tabulate([type()], table(), context()) -> table().
tabulate([], Table, _) ->
    Table;
tabulate(_, Table, _) when map_size(Table) > ?MOST_TYPES ->
    untestable("one of its types recurs at ever larger arguments", []);
tabulate([{arrow, _, _} | _], _, {output, _, _}) ->
    untestable("its result holds a function, and functions cannot be compared", []);
tabulate([{arrow, Left, Right} | Rest], Table, Context) ->
    tabulate([Left, Right | Rest], Table, Context);
tabulate([{data, #{name := Name} = Declaration, Arguments} = Type | Rest], Table, Context) when
    not is_map_key(Type, Table)
->
    {Direction, _, #{index := Index}} = Context,
    Close = fun(Field) -> close(Field, Declaration, bind(Declaration, Arguments), Index) end,
    Shape = [
        #{coq => Term, slots => Slots, form => Form, fields => lists:map(Close, Fields)}
     || {{Term, Slots, Form}, {_, Fields}} <-
            lists:zip(constructors(Declaration, Context), maps:get(constructors, Declaration))
    ],
    Direction =:= input andalso [proof || #{slots := Slots} <- Shape, proof <- Slots] =/= [] andalso
        untestable("it has a precondition: a value of type `~ts` carries a proof", [Name]),
    Inside = [Field || #{fields := Fields} <- Shape, Field <- Fields],
    tabulate(Inside ++ Rest, Table#{Type => Shape}, Context);
tabulate([_ | Rest], Table, Context) ->
    tabulate(Rest, Table, Context).

%% The dumps do not tell sumbool from bool; check.v has the way round that for results.
-spec constructors(declaration(), context()) -> [{string(), slots(), form()}].
constructors(#{name := "%bool"}, {input, _, _}) ->
    [{"true", [], {tag, true}}, {"false", [], {tag, false}}];
constructors(#{name := "%bool"}, {output, _, _}) ->
    [{"coq2beam_truth true _", [], {tag, true}}, {"coq2beam_truth false _", [], {tag, false}}];
constructors(#{name := "%unit"}, _) ->
    [{"tt", [], {tag, ok}}];
constructors(#{name := "%prod"}, _) ->
    [{"pair", [value, value], tuple}];
constructors(#{name := "%string"}, _) ->
    [{"EmptyString", [], nil}, {"String", [value, value], cons}];
constructors(#{name := "%binary"}, _) ->
    [{"Erlang.Binary.of_list", [value], binary}];
constructors(#{name := Name, constructors := Dumped} = Type, {_, Coq, Program}) ->
    case lists:keyfind(Type, 1, maps:get(types, Program)) of
        {_, #{coinductive := false, constructors := Names}} ->
            [
                {"@" ++ Own, slots(Coq, Own, Fields), form(Own, Tag, Type, Program)}
             || {Own, {Tag, Fields}} <- lists:zip(Names, Dumped)
            ];
        {_, #{coinductive := true}} ->
            untestable("the coinductive type `~ts` is opaque to Erlang", [Name]);
        _ ->
            untestable("the constructors of `~ts` are hidden", [Name])
    end.

%% The fields that extraction keeps are the last arguments that are values.
-spec slots(coq2beam_coqtop:coq(), string(), [coq2beam_dump:type()]) -> slots().
slots(Coq, Constructor, Fields) ->
    Kinds = [Kind || {Kind, _} <- lists:droplast(coq2beam_query:signature(Coq, Constructor))],
    Slot = fun
        (value, 0) -> {parameter, 0};
        (value, Left) -> {value, Left - 1};
        (Erased, Left) -> {Erased, Left}
    end,
    element(1, lists:mapfoldr(Slot, length(Fields), Kinds)).

-spec form(string(), string(), declaration(), coq2beam_program:program()) -> form().
form(Constructor, Dumped, Declaration, Program) ->
    Undirected = last(Dumped) =:= coq2beam_names:to_dump(upper, last(Constructor)),
    case {Undirected, coq2beam_names:parts(Constructor)} of
        {true, [_, "Init", "Datatypes", "nil"]} -> nil;
        {true, [_, "Init", "Datatypes", "cons"]} -> cons;
        {true, _} ->
            case is_unboxed(Declaration, Program) of
                true -> unboxed;
                false -> {tag, list_to_atom(coq2beam_names:raise(last(Constructor)))}
            end;
        {false, _} when Dumped =:= "" -> tuple;
        {false, _} -> {tag, list_to_atom(unquoted(Dumped))}
    end.

-spec unquoted(string()) -> string().
unquoted([$' | Rest]) -> lists:droplast(Rest);
unquoted(Tag) -> Tag.

%% Extraction unboxes a type of one constructor and one field, unless it is recursive or has a
%% directive. Where it has not, the constructor shows in the code.
-spec is_unboxed(declaration(), coq2beam_program:program()) -> boolean().
is_unboxed(#{constructors := [{Tag, [Field]}], name := Name} = Declaration, #{index := Index}) ->
    not lists:member(Name, globs(Field)) andalso
        not coq2beam_dump:is_used(Declaration#{name := Tag}, Index);
is_unboxed(_, _) ->
    false.

-spec globs(coq2beam_dump:type()) -> [string()].
globs({glob, Name, Arguments}) -> [Name | lists:flatmap(fun globs/1, Arguments)];
globs({arrow, Left, Right}) -> globs(Left) ++ globs(Right);
globs(_) -> [].

-spec untestable(io:format(), [term()]) -> no_return().
untestable(Format, Arguments) -> throw({untestable, io_lib:format(Format, Arguments)}).
