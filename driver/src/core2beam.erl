%% Compiles Core Erlang files with c(M, from_core), which also proves that they load.
%%! +fnui +sbwt none +sbwtdcpu none +sbwtdio none -kernel logger_level critical
%%
%% scripts/core2beam runs this file as an escript, so it calls no other module of the driver.
-module(core2beam).
-export([main/1, start/0, warm_up/0, compile/2, structs/1, compile_structs/2, deliver/2]).

-define(USAGE, "usage: core2beam [-o DIR] FILE.core...\n").
-define(HELP,
    ?USAGE
    "\n"
    "Compiles each Core Erlang file to a .beam, beside its source. Each Elixir struct among\n"
    "its types gets a .beam too.\n"
    "\n"
    "Options:\n"
    "  -o DIR       write the .beam files in DIR instead, which is made if need be\n"
    "  -h, --help   print this help\n"
    "  --version    print the version\n"
).

-spec main([string()]) -> no_return().
main([Help]) when Help =:= "-h"; Help =:= "--help" ->
    io:put_chars(?HELP),
    halt(0);
main(Arguments) ->
    start(),
    {Dir, Files} = parse(Arguments, beside, []),
    halt(lists:max([status(File, Dir) || File <- Files])).

-spec parse([string()], Dir, [string()]) -> {Dir, [string()]} when Dir :: string() | beside.
parse(["-o", Dir | Rest], _, Files) -> parse(Rest, Dir, Files);
parse(["-o"], _, _) -> usage("-o needs a folder");
parse(["--" | Rest], Dir, Files) -> parse([], Dir, lists:reverse(Rest, Files));
parse([[$- | _] = Option | _], _, _) -> usage(["unknown option ", Option]);
parse([File | Rest], Dir, Files) -> parse(Rest, Dir, [File | Files]);
parse([], _, []) -> usage("no file to compile");
parse([], Dir, Files) -> {Dir, lists:reverse(Files)}.

-spec usage(unicode:chardata()) -> no_return().
usage(Problem) ->
    io:format(standard_error, "core2beam: error: ~ts~n" ?USAGE, [Problem]),
    halt(2).

-spec status(file:filename(), file:filename() | beside) -> 0 | 1.
status(File, beside) ->
    status(File, filename:dirname(File));
status(File, Dir) ->
    try deliver(Dir, fun(Stage) -> compile(File, Stage), compile_structs(File, Stage) end) of
        ok -> 0
    catch
        {failed, Message} ->
            io:format(standard_error, "core2beam: error: ~ts~n", [Message]),
            1
    end.

%% Prepares the VM: the compiler's messages go to standard error, it takes no options that were
%% meant for Erlang source, and a .beam in the current folder cannot stand in for a module that is
%% needed later.
-spec start() -> ok.
start() ->
    _ = code:del_path("."),
    true = os:unsetenv("ERL_COMPILER_OPTIONS"),
    group_leader(whereis(standard_error), self()),
    ok = io:setopts(standard_error, [{encoding, unicode}]).

%% Loads the compiler in the background, for a caller that is about to wait for something else.
-spec warm_up() -> ok.
warm_up() ->
    Empty = fun() -> compile:forms(cerl:c_module(cerl:c_atom(empty), [], []), [from_core]) end,
    _ = spawn(Empty),
    ok.

%% Writes File's .beam in Dir and loads it. Throws {failed, Message}.
-spec compile(file:filename(), file:filename()) -> ok.
compile(File, Dir) ->
    filename:extension(File) =:= ".core" orelse fail(File, "the name must end in .core"),
    filelib:is_regular(File) orelse fail(File, "no such file"),
    Options = [from_core, deterministic, {outdir, Dir} | debug_info(File)],
    case spare_type_optimiser(c:c(File, Options), File, Options) of
        {ok, _} -> ok;
        Failure -> fail(File, cause(Failure))
    end.

%% erlc's type optimiser fails its own assertions on a few valid modules, in ways too many to avoid.
-spec spare_type_optimiser(Outcome, file:filename(), [term()]) -> Outcome when Outcome :: term().
spare_type_optimiser(Outcome, File, Options) ->
    case Outcome =:= error andalso compile:file(File, [from_core, binary, no_type_opt]) of
        {ok, _, _} ->
            io:format("~ts: that is a fault of erlc; compiling with no_type_opt instead~n", [File]),
            c:c(File, [no_type_opt | Options]);
        _ ->
            Outcome
    end.

%% The spec of c:c/2 leaves out the errors of loading, which it does return.
-spec cause(term()) -> unicode:chardata().
cause(Failure) ->
    Known = #{
        error => "it does not compile",
        {error, sticky_directory} => "OTP has a module of this name; choose another"
    },
    maps:get(Failure, Known, io_lib:format("the VM cannot load it: ~p", [Failure])).

%% Dialyzer and the shell's h/2 read Erlang's abstract code, which a module from Core Erlang lacks.
%% They get the outline of one, made from the text up to the first blank line: in miniml2core's
%% output, that is the exports and the attributes. Other Core Erlang goes without.
-spec debug_info(file:filename()) -> [{debug_info, term()}].
debug_info(File) ->
    try
        {ok, Text} = file:read_file(File),
        [Head | _] = binary:split(Text, <<"\n\n">>),
        {ok, Tokens, _} = core_scan:string(binary_to_list(Head) ++ " end"),
        {ok, Module} = core_parse:parse(Tokens),
        [{debug_info, {erl_abstract_code, {outline(filename:basename(File), Module), []}}}]
    catch
        error:{badmatch, _} -> []
    end.

%% Its functions are stubs. Its on_load fails, so that cover cannot put it in the module's place.
-spec outline(file:filename(), cerl:c_module()) -> [tuple()].
outline(File, Module) ->
    Exports =
        [cerl:var_name(Export) || Export <- cerl:module_exports(Module)] --
            [{module_info, 0}, {module_info, 1}],
    Name = cerl:concrete(cerl:module_name(Module)),
    Heading = [{file, {File, 1}}, {module, Name}, {export, Exports}, {on_load, {'$outline', 0}}],
    Stated = [{cerl:concrete(K), cerl:concrete(V)} || {K, V} <- cerl:module_attrs(Module)],
    Stub = {call, 0, {remote, 0, {atom, 0, erlang}, {atom, 0, nif_error}}, [{atom, 0, outline}]},
    [attribute(Key, Value) || {Key, Value} <- Heading ++ Stated] ++
        [function({'$outline', 0}, {atom, 0, outline}) | [function(F, Stub) || F <- Exports]].

-spec attribute(atom(), term()) -> tuple().
attribute(Key, [Value]) when Key =:= type; Key =:= spec; Key =:= behaviour ->
    {attribute, 0, Key, Value};
attribute(Key, Value) ->
    {attribute, 0, Key, Value}.

-spec function({atom(), arity()}, tuple()) -> tuple().
function({Name, Arity}, Body) ->
    {function, 0, Name, Arity, [{clause, 0, lists:duplicate(Arity, {var, 0, '_'}), [], [Body]}]}.

%% Elixir's %M.Point{} needs a module M.Point. This gives the name and the Erlang source of one for
%% each struct among the types of File.
-spec structs(file:filename()) -> [{string(), binary()}].
structs(File) ->
    [
        {atom_to_list(Name), struct_source(Name, [Key || {_, _, _, [{atom, _, Key}, _]} <- Fields], Home)}
     || {debug_info, {_, {Forms, _}}} <- debug_info(File),
        {attribute, _, module, Module} <- Forms,
        {attribute, _, type, {Type, {type, _, map, [First | Fields]}, Parameters}} <- Forms,
        {type, _, map_field_exact, [{atom, _, '__struct__'}, {atom, _, Name}]} <- [First],
        Home <- [{Module, Type, length(Parameters)}]
    ].

%% It has what `defstruct` would give it.
-spec struct_source(module(), [atom()], {module(), Type :: atom(), arity()}) -> binary().
struct_source(Name, Keys, {Module, Type, Arity}) ->
    Parameters = lists:join(", ", [["T", integer_to_list(N)] || N <- lists:seq(1, Arity)]),
    Blank = maps:from_list([{'__struct__', Name} | [{Key, nil} || Key <- Keys]]),
    Fields = [#{field => Key, default => nil, required => false} || Key <- Keys],
    Format =
        "%% Generated by miniml2core: the Elixir struct of a Coq record.~n"
        "-module(~tw).~n"
        "-export(['__struct__'/0, '__struct__'/1, '__info__'/1]).~n"
        "-export_type([t/~b]).~n~n"
        "-type t(~s) :: ~tw:~tw(~s).~n~n"
        "-spec '__struct__'() -> map().~n"
        "'__struct__'() -> ~tw.~n~n"
        "-spec '__struct__'([{atom(), term()}] | map()) -> map().~n"
        "'__struct__'(Fields) when is_map(Fields) -> '__struct__'(maps:to_list(Fields));~n"
        "'__struct__'(Fields) ->~n"
        "    lists:foldl(fun({Key, Value}, Struct) -> Struct#{Key := Value} end, '__struct__'(), Fields).~n~n"
        "-spec '__info__'(atom()) -> term().~n"
        "'__info__'(struct) -> ~tw;~n"
        "'__info__'(functions) -> [{'__struct__', 0}, {'__struct__', 1}];~n"
        "'__info__'(Key) when Key =:= macros; Key =:= deprecated -> [];~n"
        "'__info__'(exports_md5) -> module_info(md5);~n"
        "'__info__'(Key) -> module_info(Key).~n",
    Values = [Name, Arity, Parameters, Module, Type, Parameters, Blank, Fields],
    unicode:characters_to_binary(io_lib:format(Format, Values)).

%% Writes their .beam files in Dir. Throws {failed, Message}.
-spec compile_structs(file:filename(), file:filename()) -> ok.
compile_structs(File, Dir) ->
    Compile = fun({Name, Text}) ->
        lists:member($/, Name) andalso fail(File, ["no file can be named after the struct ", Name]),
        Source = filename:join(Dir, Name ++ ".erl"),
        written(Source, file:write_file(Source, Text)),
        Outcome = compile:file(Source, [report, debug_info, deterministic, {outdir, Dir}]),
        written(Source, file:delete(Source)),
        Outcome =:= error andalso fail(File, ["the struct ", Name, " does not compile"])
    end,
    lists:foreach(Compile, structs(File)).

%% Lets Write fill an empty folder, then renames its files into Dir. So a reader of Dir never sees
%% half a file, and a failure leaves the earlier files alone. Throws {failed, Message}.
-spec deliver(file:filename(), fun((file:filename()) -> ok)) -> ok.
deliver(Dir, Write) ->
    Stage = filename:join(Dir, ".core2beam-" ++ os:getpid()),
    written(Dir, filelib:ensure_path(Stage)),
    try
        ok = Write(Stage),
        {ok, Names} = file:list_dir(Stage),
        Moves = [{filename:join(Stage, Name), filename:join(Dir, Name)} || Name <- Names],
        lists:foreach(fun({From, To}) -> written(To, file:rename(From, To)) end, Moves)
    after
        file:del_dir_r(Stage)
    end.

-spec written(file:filename(), ok | {error, atom()}) -> ok.
written(_, ok) -> ok;
written(Path, {error, Reason}) -> fail(Path, ["cannot write here: ", file:format_error(Reason)]).

-spec fail(file:filename(), unicode:chardata()) -> no_return().
fail(Path, Problem) -> throw({failed, [Path, ": ", Problem]}).
