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
    run := coq2beam_shapes:run(),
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
-type context() :: coq2beam_shapes:context().

%% Each subject with its title in the report. Making one may throw {untestable, Reason}.
-spec collect([root()], setting()) -> [{unicode:chardata(), fun(() -> subject())}].
collect(Roots, #{coq := Coq, module := Module, options := Options} = Setting) ->
    Calls = [Call || Library <- maps:get(inputs, Options), Call <- calls(Coq, Library, Roots)],
    ForCalls = [Helper || #{definition := D, arguments := A} <- Calls, Helper <- [D, A]],
    First = extend(Roots, ForCalls, Setting),
    Streams = [
        {Name, Stream}
     || {Declaration, #{name := Name} = Type} <-
            coq2beam_shapes:coinductives(Roots ++ ForCalls, maps:get(program, First)),
        Stream <- coq2beam_helpers:stream(Coq, Declaration, Type)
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
    Generated = [
        {Export, fun() -> root(Root, Home([Root]), Context) end} || #{export := Export} = Root <- Roots
    ],
    Supplied = [
        {
            [Export, ", from ", Name],
            fun() -> call(Call, Home(maps:values(Call)), Companion, Context) end
        }
     || #{root := #{export := Export}, definition := #{name := Name}} = Call <- Calls
    ],
    Generated ++ Supplied.

-spec calls(coq2beam_coqtop:coq(), string(), [root()]) -> [coq2beam_helpers:call()].
calls(Coq, Library, Roots) ->
    Calls = coq2beam_helpers:calls(Coq, Library, Roots),
    Warning = "coq2beam: warning: ~ts supplies no inputs: none of its definitions is a call of a root~n",
    _ = [coq2beam_os:say(Warning, [Library]) || Calls =:= []],
    Calls.

-spec extend([root()], [root()], setting()) -> setting().
extend(_, [], Setting) ->
    Setting;
extend(Roots, Helpers, #{module := Module, build := Build} = Setting) ->
    Name = atom_to_list(Module) ++ "_companion",
    Setting#{program := Build(Roots ++ Helpers, Name), module := list_to_atom(Name)}.

-spec root(root(), module(), context()) -> subject().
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
            Run = fun([Argument, Queue]) -> serve(Module, Argument, Queue) end,
            subject("session", Run, Signature, Context)
    end.

-spec call(coq2beam_helpers:call(), module(), module(), context()) -> subject().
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
    coq2beam_shapes:run(),
    {[coq2beam_shapes:type()], coq2beam_shapes:type()},
    context()
) -> subject().
subject(Term, Run, {Arguments, Result}, Context) ->
    Table = coq2beam_shapes:tabulate([Result | Arguments], Context),
    #{coq => Term, run => Run, arguments => Arguments, result => Result, table => Table}.

%% Coq has no value to compare such a call with, and it might do anything.
-spec refuse_foreign_axioms(root(), context()) -> true.
refuse_foreign_axioms(Root, #{program := Program}) ->
    Axioms = lists:join(", ", [
        Name
     || #{body := axiom, directive := erlang, name := Name} <-
            coq2beam_program:reachable([Root], Program)
    ]),
    Axioms =:= [] orelse untestable("it uses an axiom, which Coq cannot evaluate: ~ts", [Axioms]).

%% Erlang's side.

%% An export of more than 255 arguments takes them in a list.
-spec runner(module(), root()) -> coq2beam_shapes:run().
runner(Module, #{export := Export}) ->
    Exports = [Name || {Name, _} <- Module:module_info(exports), Name =/= module_info],
    case [Name || Name <- Exports, atom_to_list(Name) =:= Export] of
        [Function | _] ->
            fun
                (Arguments) when length(Arguments) > 255 -> Module:Function(Arguments);
                (Arguments) -> apply(Module, Function, Arguments)
            end;
        [] ->
            untestable("it is not exported under its own name", [])
    end.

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
