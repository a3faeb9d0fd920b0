%% Finds Coq, refuses a version that is not supported, and in a checkout builds the Erlang library
%% for it.
-module(coq2beam_tools).
-export([find/1, files/1]).
-export_type([tools/0]).

-import(coq2beam_os, [fail/2, run/3]).

-type tools() :: #{
    compiler := coq2beam_os:command(),
    toplevel := coq2beam_os:command(),
    dependencies := coq2beam_os:command(),
    makefile := coq2beam_os:command(),
    version := string(),
    translator := coq2beam_os:command(),
    theories := file:filename(),
    scripts := file:filename()
}.

-define(OLDEST, [8, 16]).
-define(NEWEST_MAJOR, 9).
-define(SUPPORTED, "coq2beam needs Coq 8.16 to 8.20, or Rocq 9").

%% Root is the checkout, or the installed copy of it.
-spec find(file:filename()) -> tools().
find(Root) ->
    Translator = os:getenv("MINIML2CORE"),
    filelib:is_regular(Translator) orelse
        fail("the translator ~ts is missing; run `make` in ~ts", [Translator, Root]),
    [Compiler, Toplevel, Dependencies, Makefile] = commands(),
    Version = version(Compiler),
    Build =
        case filelib:is_regular(filename:join(Root, "Makefile")) of
            true -> make_theories(Root, build_folder(Root, Version), Compiler, Dependencies);
            false -> "build"
        end,
    #{
        compiler => Compiler,
        toplevel => Toplevel,
        dependencies => Dependencies,
        makefile => Makefile,
        version => Version,
        translator => [filename:absname(Translator)],
        theories => filename:join([Root, Build, "theories"]),
        scripts => filename:join(Root, "driver/priv")
    }.

%% The parts of this product that decide what a module is.
-spec files(tools()) -> [file:filename()].
files(#{translator := [Translator], theories := Theories, scripts := Scripts}) ->
    Driver = filename:dirname(code:which(?MODULE)),
    Parts = [{Theories, "*.vo"}, {Scripts, "*.v"}, {Driver, "*.beam"}],
    [Translator] ++
        [filename:join(Dir, Name) || {Dir, Glob} <- Parts, Name <- filelib:wildcard(Glob, Dir)].

-spec commands() -> [coq2beam_os:command()].
commands() ->
    case {[Tool || Tool <- ["coqc", "coqtop", "coqdep"], missing(Tool)], missing("rocq")} of
        {[], _} -> [["coqc"], ["coqtop"], ["coqdep"], ["coq_makefile"]];
        {_, false} -> [["rocq", Verb] || Verb <- ["compile", "repl", "dep", "makefile"]];
        {[Tool | _], true} -> fail("neither ~ts nor rocq is on the PATH; " ?SUPPORTED, [Tool])
    end.

-spec missing(string()) -> boolean().
missing(Program) -> os:find_executable(Program) =:= false.

-spec version(coq2beam_os:command()) -> string().
version(Compiler) ->
    {_, Output} = run(Compiler, ["--version"], "."),
    case coq2beam_os:find("version ((\\d+)\\.(\\d+)\\S*)", Output) of
        [[Name | Numbers] | _] -> check_version(Name, lists:map(fun list_to_integer/1, Numbers));
        [] -> fail("~ts does not tell its version: ~ts", [hd(Compiler), Output])
    end.

-spec check_version(string(), [integer()]) -> string().
check_version(Name, Version) when Version < [8, 14] ->
    fail("Coq ~ts is not supported: its `x mod 0` means something else; " ?SUPPORTED, [Name]);
check_version(Name, [Major, _] = Version) when Version < ?OLDEST; Major > ?NEWEST_MAJOR ->
    fail("Coq ~ts is not supported; " ?SUPPORTED, [Name]);
check_version(Name, _) ->
    Name.

%% A second Coq gets a folder of its own, so that it does not pull the library from under the first.
-spec build_folder(file:filename(), string()) -> string().
build_folder(Root, Version) ->
    Stamp = filename:join(Root, "build/coq-version"),
    case filelib:is_regular(Stamp) andalso string:prefix(coq2beam_os:read(Stamp), Version) of
        nomatch -> "build/coq-" ++ Version;
        _ -> "build"
    end.

-spec make_theories(string(), string(), coq2beam_os:command(), coq2beam_os:command()) -> string().
make_theories(Root, Build, Compiler, Dependencies) ->
    Settings = [
        lists:flatten([Name | lists:join(" ", Command)])
     || {Name, Command} <- [{"BUILD=", [Build]}, {"COQC=", Compiler}, {"COQDEP=", Dependencies}]
    ],
    Make = ["flock", "Makefile", "env", "MAKEFLAGS=", "make", "-rs", "-f", "mk/theories.mk"],
    case run(Make, ["theories" | Settings], Root) of
        {0, _} -> Build;
        {_, Output} -> fail("`make theories` failed in ~ts:~n~ts", [Root, Output])
    end.
