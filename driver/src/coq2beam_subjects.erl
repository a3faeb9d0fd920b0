%% What --check tests: each root, and each call of a root that a file of inputs defines.
%%
%% Erlang cannot look into a stream, and cannot compute the arguments of the user's calls. Helper
%% functions in Coq do both. They are translated along with the roots into a companion module, which
%% is never written. A root runs there only if its type has a stream, since the representation of a
%% stream is private to one module.
-module(coq2beam_subjects).
-export([collect/2]).
-export_type([subject/0, setting/0]).

-import(coq2beam_shapes, [untestable/2]).

%% `coq` is the function in Coq, and `run` applies the one in Erlang to the arguments that are not
%% erased. `supplied` is the user's definition, if it is one.
-type subject() :: #{
    coq := unicode:chardata(),
    run := fun(([term()]) -> term()),
    arguments := [coq2beam_shapes:type()],
    result := coq2beam_shapes:type(),
    table := coq2beam_shapes:table(),
    supplied => string()
}.

%% `build` extracts and translates other roots into a module of the given name, and loads it.
-type setting() :: #{
    coq := coq2beam_coqtop:coq(),
    program := coq2beam_program:program(),
    module := module(),
    build := fun(([root()], string()) -> coq2beam_program:program()),
    options := coq2beam_options:options()
}.

-type root() :: coq2beam_roots:root().
-type coq() :: coq2beam_coqtop:coq().

%% The user's definition, and a helper with the same arguments that gives those of the root.
-type call() :: #{root := root(), definition := root(), arguments := root()}.

-type stream() :: #{view := root(), builders := [root()]}.

%% Each subject with its title in the report. Making one may throw {untestable, Reason}.
-spec collect([root()], setting()) -> [{unicode:chardata(), fun(() -> subject())}].
collect(Roots, #{coq := Coq, module := Module, options := Options} = Setting) ->
    Calls = lists:flatmap(fun(Library) -> calls(Coq, Library, Roots) end, maps:get(inputs, Options)),
    ForCalls = [Helper || #{definition := D, arguments := A} <- Calls, Helper <- [D, A]],
    First = extend(Roots, ForCalls, Setting),
    Streams = [
        {Name, Stream}
     || {Declaration, #{name := Name} = Type} <-
            coq2beam_shapes:coinductives(Roots ++ ForCalls, maps:get(program, First)),
        Stream <- stream(Coq, Declaration, Type)
    ],
    ForStreams = [Helper || {_, #{view := View, builders := Bs}} <- Streams, Helper <- [View | Bs]],
    #{program := Program, module := Companion} = extend(Roots ++ ForCalls, ForStreams, First),
    Exported = fun(Helper) -> {Helper, runner(Companion, Helper)} end,
    Context = #{
        coq => Coq,
        program => Program,
        layouts => coq2beam_shapes:layouts(Roots ++ ForCalls ++ ForStreams, Program),
        plain => maps:get(plain, Options),
        streams => maps:from_list([
            {Name, #{view => Exported(View), builders => lists:map(Exported, Builders)}}
         || {Name, #{view := View, builders := Builders}} <- Streams
        ])
    },
    Home = fun(Involved) ->
        case coq2beam_shapes:coinductives(Involved, Program) of
            [] -> Module;
            _ -> Companion
        end
    end,
    [{Export, fun() -> root(Root, Home([Root]), Context) end} || #{export := Export} = Root <- Roots] ++
        [
            {[Export, ", from ", Name], fun() -> call(Call, Home(maps:values(Call)), Companion, Context) end}
         || #{root := #{export := Export}, definition := #{name := Name}} = Call <- Calls
        ].

-spec extend([root()], [root()], setting()) -> setting().
extend(_, [], Setting) ->
    Setting;
extend(Roots, Helpers, #{module := Module, build := Build} = Setting) ->
    Name = atom_to_list(Module) ++ "_companion",
    Setting#{program := Build(Roots ++ Helpers, Name), module := list_to_atom(Name)}.

-spec root(root(), module(), coq2beam_shapes:context()) -> subject().
root(#{name := Name} = Root, Module, #{coq := Coq} = Context) ->
    case coq2beam_shapes:server(Root, Context) of
        [] ->
            Signature = coq2beam_shapes:signature(Root, Context),
            refuse_foreign_axioms(Root, Context),
            subject(["@", Name], runner(Module, Root), Signature, Context);
        [Signature] ->
            refuse_foreign_axioms(Root, Context),
            Part = fun(Field) -> ["(Erlang.GenServer.", Field, " ", Name, " "] end,
            Session = [
                ["fun argument => serve ", Part("handle_call"), ") ", Part("handle_cast"), ") "],
                [Part("init"), "argument)"]
            ],
            _ = coq2beam_coqtop:tell(Coq, ["Definition session := ", Session]),
            subject("session", fun([Argument, Queue]) -> serve(Module, Argument, Queue) end, Signature, Context)
    end.

-spec call(call(), module(), module(), coq2beam_shapes:context()) -> subject().
call(#{root := Root, definition := Definition, arguments := Helper}, Module, Companion, Context) ->
    #{name := Name} = Definition,
    refuse_foreign_axioms(Definition, Context),
    {Function, Arguments} = {runner(Module, Root), runner(Companion, Helper)},
    {Types, _} = Signature = coq2beam_shapes:signature(Definition, Context),
    Run = fun(Inputs) ->
        {Own, More} = lists:split(length([Type || Type <- Types, Type =/= erased]), Inputs),
        Function(unpair(Arguments(Own)) ++ More)
    end,
    Subject = subject(["@", Name], Run, Signature, Context),
    Subject#{supplied => Name}.

-spec subject(
    unicode:chardata(),
    fun(([term()]) -> term()),
    {[coq2beam_shapes:type()], coq2beam_shapes:type()},
    coq2beam_shapes:context()
) -> subject().
subject(Term, Run, {Arguments, Result}, Context) ->
    Table = coq2beam_shapes:tabulate([Result | Arguments], Context),
    #{coq => Term, run => Run, arguments => Arguments, result => Result, table => Table}.

%% Coq has no value to compare such a call with, and it might do anything.
-spec refuse_foreign_axioms(root(), coq2beam_shapes:context()) -> true.
refuse_foreign_axioms(Root, #{program := Program}) ->
    Axioms = lists:join(", ", [
        Name
     || #{body := axiom, directive := erlang, name := Name} <- coq2beam_program:reachable([Root], Program)
    ]),
    Axioms =:= [] orelse untestable("it uses an axiom, which Coq cannot evaluate: ~ts", [Axioms]).

%% Erlang's side.

-spec runner(module(), root()) -> fun(([term()]) -> term()).
runner(Module, #{export := Export}) ->
    Function = list_to_atom(Export),
    Function =/= module_info andalso lists:keymember(Function, 1, Module:module_info(exports)) orelse
        untestable("it is not exported under its own name", []),
    fun(Arguments) -> apply(Module, Function, Arguments) end.

%% The items of (a, (b, tt)), whichever tags pairs have.
-spec unpair(term()) -> [term()].
unpair(Pair) when is_tuple(Pair), tuple_size(Pair) >= 2 ->
    [element(tuple_size(Pair) - 1, Pair) | unpair(element(tuple_size(Pair), Pair))];
unpair(_) ->
    [].

%% As check.v's `serve`. The link ends the server if the trial is ended.
-spec serve(module(), term(), term()) -> term().
serve(Module, Argument, Queue) ->
    process_flag(trap_exit, true),
    {ok, Server} = gen_server:start_link(Module, Argument, []),
    Replies = replies(Server, Queue),
    ok = gen_server:stop(Server),
    Replies.

-spec replies(pid(), term()) -> term().
replies(Server, stop) ->
    {state, sys:get_state(Server, infinity)};
replies(Server, {call, Request, Rest}) ->
    Reply = gen_server:call(Server, Request, infinity),
    {reply, Reply, replies(Server, Rest)};
replies(Server, {cast, Request, Rest}) ->
    ok = gen_server:cast(Server, Request),
    replies(Server, Rest).

%% Helpers.

%% The definitions of a library whose bodies are calls of a root.
-spec calls(coq(), string(), [root()]) -> [call()].
calls(Coq, Library, Roots) ->
    Names = coq2beam_os:find("^(\\S+)$", coq2beam_coqtop:tell(Coq, ["Search _ inside ", Library])),
    Branches = [
        io_lib:format(" | @~ts => idtac \"@root\" ~b", [Name, Place])
     || {Place, #{name := Name}} <- lists:enumerate(Roots)
    ],
    Search = ["lazymatch term with", Branches, " | ?f _ => coq2beam_root_of f | _ => idtac end"],
    _ = coq2beam_coqtop:tell(Coq, ["Ltac coq2beam_root_of term ::= ", Search]),
    Calls = [
        #{root => Root, definition => Definition#{name := Name}, arguments => Arguments}
     || [Name] <- lists:sort(Names),
        Parameters <- [variables("x", kinds(Coq, Name))],
        {ok, Output} <- [coq2beam_coqtop:ask(Coq, ["Check ", with_body(Name, Parameters, "coq2beam_root_of body; exact I")])],
        [Place] <- coq2beam_os:find("^@root (\\d+)", Output),
        Root <- [lists:nth(list_to_integer(Place), Roots)],
        Arguments <- helper(Coq, "arguments", with_body(Name, Parameters, arguments(Coq, Root))),
        Definition <- helper(Coq, "call", ["@", Name])
    ],
    _ = Calls =:= [] andalso
        coq2beam_os:say("coq2beam: warning: ~ts supplies no inputs: none of its definitions is a call of a root~n", [Library]),
    Calls.

%% The function of a definition's parameters whose result a tactic makes from its `body`.
-spec with_body(string(), [string()], unicode:chardata()) -> unicode:chardata().
with_body(Definition, Parameters, Tactic) ->
    function(Parameters, [
        ["let made := @", Definition, spaced(Parameters), " in ltac:("],
        ["let body := eval cbv beta zeta delta [made ", Definition, "] in made in ", Tactic, ")"]
    ]).

%% From `f A (g x) 2` to `(g x, (2, tt))`.
-spec arguments(coq(), root()) -> unicode:chardata().
arguments(Coq, #{name := Function}) ->
    Kinds = kinds(Coq, Function),
    Arguments = variables("a", Kinds),
    Kept = pairs([A || {A, value} <- lists:zip(Arguments, Kinds)]),
    ["lazymatch body with @", Function, [[" ?", A] || A <- Arguments], " => exact ", Kept, " end"].

%% A stream's view gives the fields of its outermost constructor, as a sum of pairs. Its builders are
%% its constructors, and for each a stream that repeats it for ever.
-spec stream(coq(), coq2beam_dump:declaration(), coq2beam_query:inductive()) -> [stream()].
stream(Coq, #{key := Own, constructors := Dumped}, #{name := Name, constructors := Names}) ->
    Parameters = variables("p", kinds(Coq, Name)),
    Type = ["@", Name, spaced(Parameters)],
    Constructors = [
        {Constructor, roles(coq2beam_shapes:slots(Coq, Constructor, Fields), Fields, Own)}
     || {Constructor, {_, Fields}} <- lists:zip(Names, Dumped)
    ],
    Branches = [
        branch(Constructor, Roles, Place, length(Names))
     || {Place, {Constructor, Roles}} <- lists:enumerate(Constructors)
    ],
    Implicit = [["{", Parameter, "}"] || Parameter <- Parameters],
    View = function(Implicit ++ [["(s : ", Type, ")"]], ["match s with", Branches, " end"]),
    Builders = [
        Builder
     || {Constructor, Roles} <- Constructors,
        Short <- [coq2beam_names:last(Constructor)],
        {Stem, Term} <- [{Short, ["@", Constructor]}, {"for_ever_" ++ Short, cycle(Constructor, Roles, Type, Parameters)}],
        Builder <- helper(Coq, Stem, Term)
    ],
    [#{view => Helper, builders => Builders} || Helper <- helper(Coq, "view", View)].

%% A constructor's slots, with `self` for the fields of its own type.
-spec roles([atom()], [coq2beam_dump:type()], string()) -> [atom()].
roles([value | Slots], [{glob, Own, _} | Fields], Own) -> [self | roles(Slots, Fields, Own)];
roles([value | Slots], [_ | Fields], Own) -> [value | roles(Slots, Fields, Own)];
roles([Slot | Slots], Fields, Own) -> [Slot | roles(Slots, Fields, Own)];
roles([], _, _) -> [].

-spec branch(string(), [atom()], pos_integer(), pos_integer()) -> unicode:chardata().
branch(Constructor, Roles, Place, Count) ->
    Pattern = [
        if Role =:= value; Role =:= self -> Field; true -> "_" end
     || {Field, Role} <- lists:zip(variables("f", Roles), Roles)
    ],
    Sides = lists:duplicate(Place - 1, "(inr ") ++ ["(inl " || Place < Count],
    Layer = [Sides, pairs([Field || Field <- Pattern, Field =/= "_"]), [")" || _ <- Sides]],
    [" | @", Constructor, spaced(Pattern), " => ", Layer].

-spec cycle(string(), [atom()], unicode:chardata(), [string()]) -> unicode:chardata().
cycle(Constructor, Roles, Type, Parameters) ->
    Own = lists:nthtail(min(length(Parameters), length(Roles)), Roles),
    Fields = [
        if Role =:= self -> "s"; true -> Field end
     || {Field, Role} <- lists:zip(variables("f", Own), Own)
    ],
    Body = ["cofix s : ", Type, " := @", Constructor, spaced(Parameters ++ Fields)],
    function(Parameters ++ [Field || Field <- Fields, Field =/= "s"], Body).

%% Defines Term as a root, if Coq accepts it.
-spec helper(coq(), string(), unicode:chardata()) -> [root()].
helper(Coq, Stem, Term) ->
    Name = Stem ++ "_" ++ integer_to_list(erlang:unique_integer([positive, monotonic])),
    Full = coq2beam_names:join([coq2beam_coqtop:top(), Name]),
    case coq2beam_coqtop:ask(Coq, ["Definition ", Name, " := ", Term]) of
        {ok, _} ->
            {Wrapper, Dumped} = coq2beam_roots:wrap(Coq, "Helper", Name, ["@", Full]),
            [#{export => Name, name => Full, kind => value, wrapper => Wrapper, dumped => Dumped}];
        {error, _} ->
            []
    end.

-spec kinds(coq(), string()) -> [coq2beam_query:kind()].
kinds(Coq, Name) -> [Kind || {Kind, _} <- lists:droplast(coq2beam_query:signature(Coq, Name))].

-spec variables(string(), list()) -> [string()].
variables(Stem, Items) -> [Stem ++ integer_to_list(Place) || {Place, _} <- lists:enumerate(Items)].

-spec function([unicode:chardata()], unicode:chardata()) -> unicode:chardata().
function([], Body) -> Body;
function(Parameters, Body) -> ["fun", spaced(Parameters), " => ", Body].

-spec pairs([string()]) -> unicode:chardata().
pairs(Items) -> lists:foldr(fun(Item, Rest) -> ["(pair ", Item, " ", Rest, ")"] end, "tt", Items).

-spec spaced([unicode:chardata()]) -> unicode:chardata().
spaced(Words) -> [[" ", Word] || Word <- Words].
