%% coq2beam's command line.
-module(coq2beam_options).
-export([parse/1, usage/0, help/0]).
-export_type([options/0, root/0]).

%% `inputs` and `attributes` are filled in during the run.
-type options() :: #{
    file := file:filename(),
    roots := [root()],
    load_path := [coq2beam_project:mapping()],
    module => string(),
    out := file:filename(),
    deps => file:filename(),
    cache => file:filename(),
    stamp := boolean(),
    emit := string(),
    plain := boolean(),
    style := string(),
    optimise := boolean(),
    list_overrides := boolean(),
    proofs := [file:filename()],
    allowed := [string()],
    attributes => [{string(), [[string()]]}],
    check := boolean(),
    input_files := [file:filename()],
    inputs := [Library :: string()],
    count := pos_integer(),
    seed := non_neg_integer(),
    timeout := pos_integer()
}.

%% The name to export, if the user has chosen one, and a Coq name.
-type root() :: {string() | default, string()}.

-spec usage() -> string().
usage() -> "usage: coq2beam [OPTION]... FILE.v ROOT...\n".

-spec help() -> string().
help() ->
    usage() ++
        "\n"
        "Compiles FILE.v if need be, extracts the definitions ROOT..., and writes an Erlang\n"
        "module that exports them: MODULE.core, MODULE.beam and MODULE.hrl. NAME=ROOT exports\n"
        "ROOT as NAME. A root that is a type goes in the header.\n"
        "\n"
        "Options:\n"
        "  -Q DIR NAME         add to Coq's load path, after what the nearest _CoqProject says\n"
        "  -R DIR NAME         the same, allowing short library names\n"
        "  -m MODULE           the module's name (default: FILE's base name in lower case)\n"
        "  -o DIR              where to write (default: the current folder)\n"
        "  -O0                 do not optimise\n"
        "  --emit=erl          write Erlang source, MODULE.erl, in place of the .core and .beam\n"
        "  --plain             keep Coq's constructors for numbers, strings, booleans and pairs\n"
        "  --style=STYLE       how constructors look: coq (the default), erlang or elixir\n"
        "  --list-overrides    list the directives for other languages that were overridden\n"
        "  --cache DIR         keep compiled Coq files in DIR, for later runs\n"
        "  --deps FILE         list in FILE the sources that the module depends on\n"
        "  --stamp             write MODULE.stamp too, for the rebar3 and mix plugins\n"
        "  --proofs FILE.v     build only if Coq accepts FILE.v and its theorems assume nothing\n"
        "  --allow-axiom NAME  let them assume NAME\n"
        "  --check             compare each root with Coq's own evaluation, on generated inputs\n"
        "  --inputs FILE.v     with --check, a Coq file that supplies inputs or generators\n"
        "  --count N           inputs for each root (default: 100)\n"
        "  --seed N            the seed of those inputs (default: 1)\n"
        "  --timeout N         seconds that one input may take on each side (default: 3)\n"
        "  -h, --help          print this help\n"
        "  --version           print the version\n".

%% Throws {usage, Message}.
-spec parse([string()]) -> options() | help.
parse(Arguments) ->
    lists:all(fun is_list/1, Arguments) orelse refuse("an argument is not UTF-8", []),
    Defaults = #{
        load_path => [], out => ".", stamp => false, emit => "core", style => "coq",
        plain => false, optimise => true, list_overrides => false, proofs => [], allowed => [],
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
parse(["--emit=" ++ Kind | Rest], Options, Words) ->
    parse(["--emit", Kind | Rest], Options, Words);
parse(["--style=" ++ Style | Rest], Options, Words) ->
    parse(["--style", Style | Rest], Options, Words);
parse(["--" | Rest], Options, Words) ->
    parse([], Options, lists:reverse(Rest, Words));
parse([[$- | _] = Flag | Rest], Options, Words) ->
    case {option(Flag), Rest} of
        {{switch, Key, Value}, _} ->
            parse(Rest, Options#{Key := Value}, Words);
        {{last, Key, Convert}, [[_ | _] = Text | More]} ->
            parse(More, Options#{Key => Convert(Text)}, Words);
        {{each, Key, Convert}, [[_ | _] = Text | More]} ->
            parse(More, Options#{Key := maps:get(Key, Options) ++ [Convert(Text)]}, Words);
        _ ->
            refuse("~ts needs a value", [Flag])
    end;
parse([Word | Rest], Options, Words) ->
    parse(Rest, Options, [Word | Words]);
parse([], #{check := false, input_files := [_ | _]}, _) ->
    refuse("--inputs is of no use without --check", []);
parse([], Options, Words) ->
    case lists:reverse(Words) of
        [File | [_ | _] = Roots] ->
            Options#{file => source(File), roots => lists:uniq(lists:map(fun root/1, Roots))};
        _ ->
            refuse("name a Coq file and at least one definition to export", [])
    end.

%% Of an option that is given twice, either the `last` value counts, or `each`.
-spec option(string()) ->
    {switch, atom(), boolean()} | {last | each, atom(), fun((string()) -> string() | integer())}.
option("-m") -> {last, module, fun module/1};
option("-o") -> {last, out, fun(Dir) -> Dir end};
option("-O0") -> {switch, optimise, false};
option("--emit") -> {last, emit, fun emit/1};
option("--plain") -> {switch, plain, true};
option("--style") -> {last, style, fun style/1};
option("--list-overrides") -> {switch, list_overrides, true};
option("--cache") -> {last, cache, fun filename:absname/1};
option("--deps") -> {last, deps, fun(File) -> File end};
option("--stamp") -> {switch, stamp, true};
option("--proofs") -> {each, proofs, fun source/1};
option("--allow-axiom") -> {each, allowed, fun(Name) -> coq_name("axiom", Name) end};
option("--check") -> {switch, check, true};
option("--inputs") -> {each, input_files, fun source/1};
option("--count" = Flag) -> {last, count, integer(Flag, 1)};
option("--seed" = Flag) -> {last, seed, integer(Flag, 0)};
option("--timeout" = Flag) -> {last, timeout, integer(Flag, 1)};
option(Flag) -> refuse("unknown option ~ts", [Flag]).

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
    atom("the module's name", Name).

-spec emit(string()) -> string().
emit(Kind) ->
    lists:member(Kind, ["core", "erl"]) orelse refuse("--emit takes core or erl, not `~ts`", [Kind]),
    Kind.

-spec style(string()) -> string().
style(Name) ->
    lists:member(Name, ["coq", "erlang", "elixir"]) orelse
        refuse("--style takes coq, erlang or elixir, not `~ts`", [Name]),
    Name.

-spec source(string()) -> file:filename().
source(File) ->
    filename:extension(File) =:= ".v" orelse refuse("~ts: the name must end in .v", [File]),
    File.

-spec root(string()) -> root().
root(Word) ->
    case string:split(Word, "=") of
        [Root] -> {default, coq_name("root", Root)};
        ["", _] -> refuse("`~ts` lacks the name to export", [Word]);
        [Export, Root] -> {atom("the name to export", Export), coq_name("root", Root)}
    end.

-spec atom(string(), string()) -> string().
atom(Role, Name) ->
    length(Name) =< 255 orelse refuse("~ts is longer than an atom can be: ~ts", [Role, Name]),
    Name.

-spec coq_name(string(), string()) -> string().
coq_name(Role, Name) ->
    coq2beam_names:is_qualified_name(Name) orelse
        refuse("the ~ts `~ts` is not a Coq name", [Role, Name]),
    Name.

-spec refuse(io:format(), [term()]) -> no_return().
refuse(Format, Arguments) -> throw({usage, io_lib:format(Format, Arguments)}).
