%% coq2beam's command line.
-module(coq2beam_options).
-export([parse/1, usage/0, help/0]).
-export_type([options/0]).

-type options() :: #{
    file := file:filename(),
    roots := [string()],
    load_path := [coq2beam_project:mapping()],
    module => string(),
    out := file:filename(),
    deps => file:filename(),
    plain := boolean(),
    check := boolean(),
    input_files := [file:filename()],
    inputs := [Library :: string()],
    count := pos_integer(),
    seed := non_neg_integer(),
    timeout := pos_integer()
}.

-spec usage() -> string().
usage() -> "usage: coq2beam [OPTION]... FILE.v ROOT...\n".

-spec help() -> string().
help() ->
    usage() ++
        "\n"
        "Compiles FILE.v if need be, extracts the definitions ROOT..., and writes an Erlang\n"
        "module that exports them: MODULE.core, MODULE.beam and MODULE.hrl.\n"
        "\n"
        "Options:\n"
        "  -Q DIR NAME   add to Coq's load path, after what the nearest _CoqProject says\n"
        "  -R DIR NAME   the same, allowing short library names\n"
        "  -m MODULE     the module's name (default: FILE's base name in lower case)\n"
        "  -o DIR        where to write (default: the current folder)\n"
        "  --plain       keep Coq's constructors for numbers, strings, booleans and pairs\n"
        "  --deps FILE   list in FILE the sources that the module depends on\n"
        "  --check       compare each root with Coq's own evaluation, on generated inputs\n"
        "  --inputs FILE.v  with --check, a Coq file that supplies inputs or generators\n"
        "  --count N     inputs for each root (default: 100)\n"
        "  --seed N      the seed of those inputs (default: 1)\n"
        "  --timeout N   seconds that one input may take on each side (default: 3)\n"
        "  -h, --help    print this help\n"
        "  --version     print the version\n".

%% Throws {usage, Message}.
-spec parse([string()]) -> options() | help.
parse(Arguments) ->
    lists:all(fun is_list/1, Arguments) orelse refuse("an argument is not UTF-8", []),
    Defaults = #{
        load_path => [], out => ".", plain => false,
        check => false, input_files => [], inputs => [], count => 100, seed => 1, timeout => 3
    },
    parse(Arguments, Defaults, []).

-spec parse([string()], map(), [string()]) -> options() | help.
parse([Help | _], _, _) when Help =:= "-h"; Help =:= "--help" ->
    help;
parse([Flag, Dir, Name | Rest], #{load_path := Path} = Options, Words) when
    Flag =:= "-Q"; Flag =:= "-R"
->
    parse(Rest, Options#{load_path := Path ++ [{Flag, Dir, Name}]}, Words);
parse([Flag | _], _, _) when Flag =:= "-Q"; Flag =:= "-R" ->
    refuse("~ts needs a folder and a name", [Flag]);
parse(["--plain" | Rest], Options, Words) ->
    parse(Rest, Options#{plain := true}, Words);
parse(["--check" | Rest], Options, Words) ->
    parse(Rest, Options#{check := true}, Words);
parse(["--inputs", File | Rest], #{input_files := Files} = Options, Words) ->
    parse(Rest, Options#{input_files := Files ++ [source(File)]}, Words);
parse(["--" | Rest], Options, Words) ->
    parse([], Options, lists:reverse(Rest, Words));
parse([[$- | _] = Flag | Rest], Options, Words) ->
    {Key, Convert} = valued(Flag),
    case Rest of
        [[_ | _] = Value | More] -> parse(More, Options#{Key => Convert(Value)}, Words);
        _ -> refuse("~ts needs a value", [Flag])
    end;
parse([Word | Rest], Options, Words) ->
    parse(Rest, Options, [Word | Words]);
parse([], Options, Words) ->
    case lists:reverse(Words) of
        [File | [_ | _] = Roots] -> Options#{file => source(File), roots => roots(Roots)};
        _ -> refuse("name a Coq file and at least one definition to export", [])
    end.

-spec valued(string()) -> {atom(), fun((string()) -> string() | integer())}.
valued("-m") -> {module, fun module/1};
valued("-o") -> {out, fun(Dir) -> Dir end};
valued("--deps") -> {deps, fun(File) -> File end};
valued("--count" = Flag) -> {count, integer(Flag, 1)};
valued("--seed" = Flag) -> {seed, integer(Flag, 0)};
valued("--timeout" = Flag) -> {timeout, integer(Flag, 1)};
valued(Flag) -> refuse("unknown option ~ts", [Flag]).

-spec integer(string(), integer()) -> fun((string()) -> integer()).
integer(Flag, Least) ->
    fun(Text) ->
        case string:to_integer(Text) of
            {Value, ""} when Value >= Least -> Value;
            _ -> refuse("~ts needs a whole number from ~b up, not `~ts`", [Flag, Least, Text])
        end
    end.

-spec module(string()) -> string().
module(Name) ->
    lists:member($/, Name) andalso refuse("-m takes a name, not a path; -o chooses the folder", []),
    Name.

-spec source(string()) -> file:filename().
source(File) ->
    filename:extension(File) =:= ".v" orelse refuse("~ts: the name must end in .v", [File]),
    File.

-spec roots([string()]) -> [string()].
roots(Roots) ->
    case [Root || Root <- Roots, not coq2beam_names:is_qualified_name(Root)] of
        [] -> lists:uniq(Roots);
        [Bad | _] -> refuse("the root `~ts` is not a Coq name", [Bad])
    end.

-spec refuse(io:format(), [term()]) -> no_return().
refuse(Format, Arguments) -> throw({usage, io_lib:format(Format, Arguments)}).
