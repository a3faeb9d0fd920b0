%% The types that --check meets, and how their values are built, in Coq and in Erlang.
%%
%% The dumps give the types as extraction sees them, and Coq tells which arguments were erased.
%% Whatever cannot be generated or compared is refused by throwing {untestable, Reason}.
-module(coq2beam_shapes).
-export([signature/2, server/2, tabulate/2, coinductives/2, layouts/2, slots/3, untestable/2]).
-export_type([type/0, shape/0, constructor/0, form/0, scalar/0, table/0, context/0, helper/0, run/0]).

%% `any` is a type variable, which is taken to be nat in Coq and is an integer in Erlang even with
%% --plain. `cast` is a type that ML cannot express; it serves where it turns out to be nat.
-type scalar() :: any | cast | nat | positive | n | z | ascii | byte | int63 | float | pstring.

%% A closed type with no alias in it. `erased` is that of a proof or a type. `messages` and `replies`
%% are check.v's types for a server's session.
-type type() ::
    {scalar, scalar()}
    | {data, declaration() | messages | replies, [type()]}
    | {function, [type()], type()}
    | erased.

%% `coq` is the term that builds it, and `slots` that term's arguments. `form` is its Erlang shape.
-type constructor() :: #{coq := string(), slots := slots(), fields := [type()], form := form()}.
-type slots() :: [coq2beam_query:kind() | parameter].
-type form() :: coq2beam_dump:form() | {truth, boolean()} | {call, run()} | binary.

-type shape() :: [constructor()].

%% A stream is opaque to Erlang, so Coq functions build it, and a view shows its outermost layer.
-type table() :: #{
    shapes := #{type() => shape()},
    views := #{type() => #{coq := string(), run := run(), result := type()}}
}.

%% An exported Coq function, and the Erlang one that applies it to a list of arguments.
-type helper() :: {coq2beam_roots:root(), run()}.
-type run() :: fun(([term()]) -> term()).

%% `streams` has the helpers of coinductive types, by their Coq names.
-type context() :: #{
    coq := coq2beam_coqtop:coq(),
    program := coq2beam_program:program(),
    layouts := #{Key :: string() => {Native :: string(), [coq2beam_dump:form()]}},
    plain := boolean(),
    streams := #{string() => #{view := helper(), builders := [helper()]}}
}.

-type declaration() :: coq2beam_dump:declaration().
-type bound() :: #{pos_integer() => type()}.

%% Only a type that recurs at ever larger arguments has more instances, or one with more parts.
-define(MOST_TYPES, 500).
-define(MOST_PARTS, 5000).

%% The types of all a root's arguments in Coq, and of its result.
-spec signature(coq2beam_roots:root(), context()) -> {[type()], type()}.
signature(#{wrapper := Name} = Root, #{coq := Coq} = Context) ->
    Kinds = [Kind || {Kind, _} <- lists:droplast(coq2beam_query:signature(Coq, Name))],
    {Kept, Result} = dumped_signature(Root, [], Context),
    length(Kept) =:= length([value || value <- Kinds]) orelse
        untestable("extraction changes its arguments", []),
    Take = fun
        (value, [Type | Rest]) -> {Type, Rest};
        (_, Rest) -> {erased, Rest}
    end,
    {element(1, lists:mapfoldl(Take, Kept, Kinds)), Result}.

%% The arguments that are not erased and the result, with the type variables at Instance.
-spec dumped_signature(coq2beam_roots:root(), [type()], context()) -> {[type()], type()}.
dumped_signature(#{dumped := Name}, Instance, #{program := #{index := Index}} = Context) ->
    #{type := Type} = Term = coq2beam_dump:term(Name, Index),
    case close(Type, Term, maps:from_list(lists:enumerate(Instance)), Context) of
        {function, Arguments, Result} -> {[A || A <- Arguments, A =/= erased], Result};
        Result -> {[], Result}
    end.

%% If a root is a server, the types of its start argument, its messages and its replies. The replies
%% end with the state, unless that cannot be compared.
-spec server(coq2beam_roots:root(), context()) -> [{[type()], type()}].
server(#{dumped := Name}, #{program := #{index := Index}} = Context) ->
    #{type := Type} = Term = coq2beam_dump:term(Name, Index),
    Close = fun(Part) -> close(Part, Term, #{}, Context) end,
    Comparable = fun(State) ->
        try tabulate([Close(State)], Context) of
            _ -> Close(State)
        catch
            {untestable, _} -> erased
        end
    end,
    [
        {
            [Close(Argument), {data, messages, [Close(Call), Close(Cast)]}],
            {data, replies, [Close(Reply), Comparable(State)]}
        }
     || {glob, "%server", [Argument, State, Call, Reply, Cast]} <- [Type]
    ].

%% Resolves a type as it stands in the declaration From, whose variables are bound by Bound.
-spec close(coq2beam_dump:type(), declaration(), bound(), context()) -> type().
close({var, Variable}, _, Bound, _) ->
    maps:get(Variable, Bound, {scalar, any});
close({arrow, Left, Right}, From, Bound, Context) ->
    Argument = close(Left, From, Bound, Context),
    case close(Right, From, Bound, Context) of
        {function, More, Result} -> {function, [Argument | More], Result};
        Result -> {function, [Argument], Result}
    end;
close({glob, Key, _}, _, _, _) when Key =:= "%machine"; Key =:= "%upgrade" ->
    untestable("it has effects: it is a machine", []);
close({glob, "%map", _}, _, _, _) ->
    untestable("its type mentions Map.t, which is opaque", []);
close({glob, "%process", _}, _, _, _) ->
    untestable("it has effects: its type mentions Process", []);
close({glob, Key, Arguments}, From, Bound, #{program := #{index := Index}} = Context) ->
    Closed = fun() -> [close(Argument, From, Bound, Context) || Argument <- Arguments] end,
    Native = native(Key, Context),
    case {scalars(), coq2beam_dump:resolve({type, Key}, From, Index)} of
        {#{Native := Scalar}, _} ->
            {scalar, Scalar};
        {_, [#{kind := inductive} = Type | _]} ->
            {data, Type, Closed()};
        {_, [#{type := Body} = Alias | _]} when Body =/= axiom ->
            close(Body, Alias, bind(Alias, Closed()), Context);
        {_, Opaque} ->
            Name = hd(lists:map(fun coq2beam_dump:qualified/1, Opaque) ++ [Key]),
            untestable("the type `~ts` is opaque to Erlang or to Coq", [Name])
    end;
close(dummy, _, _, _) ->
    erased;
close(_, _, _, #{plain := false}) ->
    {scalar, cast};
close(_, _, _, _) ->
    untestable("its type is computed from a value", []).

-spec bind(declaration(), [type()]) -> bound().
bind(#{parameters := Parameters}, Arguments) -> maps:from_list(lists:zip(Parameters, Arguments)).

%% The prelude's name for a type, if it has one.
-spec native(string(), context()) -> string().
native(Key, #{layouts := Layouts}) ->
    case Layouts of
        #{Key := {[_ | _] = Native, _}} -> Native;
        #{} -> Key
    end.

-spec scalars() -> #{string() => scalar()}.
scalars() ->
    #{
        "%nat" => nat, "%positive" => positive, "%N" => n, "%Z" => z,
        "%ascii" => ascii, "%byte" => byte,
        "%int63" => int63, "PrimInt63.int" => int63,
        "%float" => float, "PrimFloat.float" => float,
        "%pstring" => pstring, "PrimString.string" => pstring
    }.

%% The coinductive types that these roots' types mention, at any depth.
-spec coinductives([coq2beam_roots:root()], coq2beam_program:program()) ->
    [{declaration(), coq2beam_query:inductive()}].
coinductives(Roots, #{types := Types} = Program) ->
    Mentioned = mentioned(Roots, Program),
    [Type || {Declaration, #{coinductive := true}} = Type <- Types, lists:member(Declaration, Mentioned)].

%% The layouts of all the types that they mention.
-spec layouts([coq2beam_roots:root()], coq2beam_program:program()) ->
    #{string() => {string(), [coq2beam_dump:form()]}}.
layouts(Roots, Program) ->
    maps:from_list([
        {Key, coq2beam_dump:layout(Type, Program)}
     || #{key := Key, kind := Kind} = Type <- mentioned(Roots, Program), Kind =/= term
    ]).

-spec mentioned([coq2beam_roots:root()], coq2beam_program:program()) -> [declaration()].
mentioned(Roots, #{index := Index}) ->
    maps:keys(mentioned([coq2beam_dump:term(Name, Index) || #{dumped := Name} <- Roots], Index, #{})).

-spec mentioned([declaration()], coq2beam_dump:index(), Seen) -> Seen when
    Seen :: #{declaration() => true}.
mentioned([], _, Seen) ->
    Seen;
mentioned([Declaration | Rest], Index, Seen) when is_map_key(Declaration, Seen) ->
    mentioned(Rest, Index, Seen);
mentioned([#{type := Type, constructors := Constructors} = Declaration | Rest], Index, Seen) ->
    Names = lists:flatmap(fun globs/1, [Type | [F || {_, Fields} <- Constructors, F <- Fields]]),
    Next = [D || Name <- Names, D <- coq2beam_dump:resolve({type, Name}, Declaration, Index)],
    mentioned(Next ++ Rest, Index, Seen#{Declaration => true}).

%% Describes all the data types inside these.
-spec tabulate([type()], context()) -> table().
tabulate(Types, Context) -> tabulate(Types, #{shapes => #{}, views => #{}}, Context).

-spec tabulate([type()], table(), context()) -> table().
tabulate([], Table, _) ->
    Table;
tabulate([{function, Arguments, Result} | Rest], Table, Context) ->
    tabulate([Result | Arguments] ++ Rest, Table, Context);
tabulate([{data, _, _} = Type | Rest], #{shapes := Shapes, views := Views}, Context) when
    not is_map_key(Type, Shapes)
->
    map_size(Shapes) =< ?MOST_TYPES andalso parts(Type) =< ?MOST_PARTS orelse
        untestable("one of its types recurs at ever larger arguments", []),
    {Shape, View} = describe(Type, Context),
    Inside = [F || #{fields := Fields} <- Shape, F <- Fields] ++ [R || #{result := R} <- View],
    Table = #{
        shapes => Shapes#{Type => Shape},
        views => maps:merge(Views, maps:from_list([{Type, V} || V <- View]))
    },
    tabulate(Inside ++ Rest, Table, Context);
tabulate([_ | Rest], Table, Context) ->
    tabulate(Rest, Table, Context).

-spec parts(type()) -> pos_integer().
parts({data, _, Arguments}) -> 1 + lists:sum(lists:map(fun parts/1, Arguments));
parts({function, Arguments, Result}) -> 1 + lists:sum(lists:map(fun parts/1, [Result | Arguments]));
parts(_) -> 1.

%% A type's constructors, and its view if it has one.
-spec describe(type(), context()) -> {shape(), [map()]}.
describe({data, messages, [Call, Cast]} = Type, _) ->
    {[own(stop, []), own(call, [Call, Type]), own(cast, [Cast, Type])], []};
describe({data, replies, [Reply, State]} = Type, _) ->
    {[own(state, [State]), own(reply, [Reply, Type])], []};
describe({data, #{key := Key, constructors := Dumped} = Declaration, Arguments}, Context) ->
    #{program := #{types := Types}, streams := Streams} = Context,
    case lists:keyfind(Declaration, 1, Types) of
        {_, #{name := Name}} when is_map_key(Name, Streams) ->
            stream(maps:get(Name, Streams), Arguments, Context);
        _ ->
            Close = fun(Field) -> close(Field, Declaration, bind(Declaration, Arguments), Context) end,
            Shape = [
                #{coq => Term, slots => Slots, form => Form, fields => lists:map(Close, Fields)}
             || {{Term, Slots, Form}, {_, Fields}} <-
                    lists:zip(constructors(native(Key, Context), Declaration, Context), Dumped)
            ],
            {Shape, []}
    end.

-spec own(atom(), [type()]) -> constructor().
own(Tag, Fields) ->
    #{coq => atom_to_list(Tag), slots => [value || _ <- Fields], fields => Fields, form => {tag, Tag}}.

-spec stream(#{view := helper(), builders := [helper()]}, [type()], context()) -> {shape(), [map()]}.
stream(#{view := {#{name := View} = Root, Run}, builders := Builders}, Arguments, Context) ->
    #{coq := Coq} = Context,
    Shape = [
        #{coq => "@" ++ Name, slots => slots(Coq, Name, Fields), fields => Fields, form => {call, Build}}
     || {#{name := Name} = Builder, Build} <- Builders,
        {Fields, _} <- [dumped_signature(Builder, Arguments, Context)]
    ],
    {_, Layer} = dumped_signature(Root, Arguments, Context),
    {Shape, [#{coq => View, run => Run, result => Layer}]}.

-spec constructors(Native :: string(), declaration(), context()) -> [{string(), slots(), form()}].
constructors("%bool", _, _) ->
    [{"true", [], {truth, true}}, {"false", [], {truth, false}}];
constructors("%unit", _, _) ->
    [{"tt", [], {tag, ok}}];
constructors("%prod", _, _) ->
    [{"pair", [value, value], tuple}];
constructors("%result", _, _) ->
    [{"Erlang.Result.Ok", [value], {tag, ok}}, {"Erlang.Result.Error", [value], {tag, error}}];
constructors("%string", _, _) ->
    [{"EmptyString", [], nil}, {"String", [value, value], cons}];
constructors("%binary", _, _) ->
    [{"Erlang.Binary.of_list", [value], binary}];
constructors(_, #{key := Key, name := Name, constructors := Dumped} = Type, Context) ->
    #{coq := Coq, program := #{types := Types}, layouts := #{Key := {_, Forms}}} = Context,
    case lists:keyfind(Type, 1, Types) of
        {_, #{coinductive := false, constructors := Names}} ->
            [
                {"@" ++ Own, slots(Coq, Own, Fields), Form}
             || {Own, {_, Fields}, Form} <- lists:zip3(Names, Dumped, Forms)
            ];
        {_, #{coinductive := true}} ->
            untestable("the coinductive type `~ts` has fields that depend on each other", [Name]);
        _ ->
            untestable("the constructors of `~ts` are hidden", [Name])
    end.

%% The fields that extraction keeps are the last arguments that are values.
-spec slots(coq2beam_coqtop:coq(), string(), Fields :: list()) -> slots().
slots(Coq, Constructor, Fields) ->
    Kinds = [Kind || {Kind, _} <- lists:droplast(coq2beam_query:signature(Coq, Constructor))],
    Slot = fun
        (value, 0) -> {parameter, 0};
        (value, Left) -> {value, Left - 1};
        (Erased, Left) -> {Erased, Left}
    end,
    element(1, lists:mapfoldr(Slot, length(Fields), Kinds)).

-spec globs(coq2beam_dump:type()) -> [string()].
globs({glob, Name, Arguments}) -> [Name | lists:flatmap(fun globs/1, Arguments)];
globs({arrow, Left, Right}) -> globs(Left) ++ globs(Right);
globs(_) -> [].

-spec untestable(io:format(), [term()]) -> no_return().
untestable(Format, Arguments) -> throw({untestable, io_lib:format(Format, Arguments)}).
