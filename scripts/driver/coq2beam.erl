%% The pipeline from a Coq file to a .beam. docs/coq2beam.md describes it from outside.
%%
%% All is made in the folder Work, and reaches the user only when every step has succeeded. A step
%% fails by throwing {failed, Message}.
-module(coq2beam).
-export([main/0]).

-import(coq2beam_coqtop, [quote/1, tell/2]).
-import(coq2beam_os, [fail/2, say/2]).

%% How Coq refuses a .vo that was compiled under another name, by another version, or against
%% libraries that have changed since.
-define(UNFIT_VO, "(contains\\s+library|inconsistent\\s+assumptions|bad\\s+(?:version|magic)|corrupt|[Ee]rror\\s+when\\s+parsing\\s+\\.vo|compiled\\s+with)").

%% The arguments after -extra are the checkout's root, Work, and the user's.
-spec main() -> no_return().
main() ->
    [Root, Work | Arguments] = init:get_plain_arguments(),
    core2beam:start(),
    try
        case coq2beam_options:parse(Arguments) of
            help -> io:put_chars(user, coq2beam_options:help());
            Options -> run(Options, Root, Work)
        end,
        halt(0)
    catch
        {usage, Problem} ->
            say("coq2beam: error: ~ts~n~ts", [Problem, coq2beam_options:usage()]),
            halt(2);
        {failed, Problem} ->
            say("coq2beam: error: ~ts~n", [Problem]),
            halt(1)
    end.

run(#{file := File, load_path := LoadPath, roots := Given} = Options, Root, Work) ->
    Project = coq2beam_project:find(File, LoadPath),
    Module = module_name(Options),
    Tools = coq2beam_tools:find(Root),
    Mirror = coq2beam_mirror:create(Project, Tools, Work),
    [Dumps, Out] = [filename:join(Work, Name) || Name <- ["dumps", "out"]],
    lists:foreach(fun(Dir) -> ok = file:make_dir(Dir) end, [Dumps, Out]),
    {Coq, Sources} = load(Mirror, reuse, Tools, Dumps, Options),
    Roots = coq2beam_roots:define(Coq, coq2beam_mirror:library(Mirror), Given),
    Program = coq2beam_program:extract(coq2beam_extract:session(Coq, Dumps), Roots),
    ok = core2beam:compile(translate(Program, Roots, Module, Tools, Out), Out),
    deliver(Out, Sources ++ maps:get(settings, Project), Options).

module_name(#{module := Module}) ->
    Module;
module_name(#{file := File}) ->
    Module = string:lowercase(filename:basename(File, ".v")),
    code:which(list_to_atom(Module)) =:= non_existing orelse
        fail("the module `~ts` would shadow OTP's module of that name; choose another with -m", [Module]),
    Module.

%% Starts a coqtop that has the user's file loaded. It loads ExtrErlang while the file compiles, and
%% before the file, so that the user's own directives have the last word.
load(Mirror, Policy, #{toplevel := Coqtop, scripts := Scripts} = Tools, Dumps, #{plain := Plain} = Options) ->
    Coq = coq2beam_coqtop:start(Coqtop, coq2beam_mirror:flags(Mirror), Dumps),
    Script = fun(Name) -> ["Load ", quote(filename:join(Scripts, Name))] end,
    Library = if Plain -> "Require Extraction"; true -> "Require Erlang.ExtrErlang" end,
    Started = [coq2beam_coqtop:send(Coq, Sentence) || Sentence <- [Script("tactics.v"), Library]],
    try
        Sources = coq2beam_mirror:compile(Mirror, Policy),
        Loaded = coq2beam_coqtop:send(Coq, ["Require ", coq2beam_mirror:library(Mirror)]),
        _ = [throw({coq, maps:get(file, Options), Why}) || Await <- Started ++ [Loaded], {error, Why} <- [Await()]],
        _ = tell(Coq, Script("settings.v")),
        {Coq, Sources}
    catch
        {coq, Source, Output} ->
            case Policy =:= reuse andalso coq2beam_os:find(?UNFIT_VO, Output) =/= [] of
                true ->
                    coq2beam_coqtop:stop(Coq),
                    load(Mirror, afresh, Tools, Dumps, Options);
                false ->
                    say("~ts~n", [string:trim(Output)]),
                    fail("Coq rejects ~ts", [Source])
            end
    end.

%% Returns the .core file. Places in the dumps mean nothing to the user, so messages lose them.
translate(#{files := Files}, Roots, Module, #{translator := Translator}, Out) ->
    [Core, Header] = [filename:join(Out, Module ++ Extension) || Extension <- [".core", ".hrl"]],
    Exports = lists:append([["-e", Export ++ "=" ++ Name] || #{export := Export, dumped := Name} <- Roots]),
    Arguments = ["-m", Module, "-o", Core, "--hrl", Header, "--strict", "*" | Exports],
    Inputs = ["./" ++ filename:basename(File) || File <- Files],
    {Status, Output} = coq2beam_os:run(Translator, Arguments ++ Inputs, filename:dirname(hd(Files))),
    say("~ts", [re:replace(Output, "^\\S+\\.json(:\\d+)*:", "coq2beam:", [global, multiline, unicode])]),
    Status =:= 0 orelse fail("the translator refuses this program", []),
    Core.

deliver(Out, Sources, #{out := Dir} = Options) ->
    Outputs = [{Name, coq2beam_os:read(filename:join(Out, Name))} || Name <- filelib:wildcard("*", Out)],
    Listing = unicode:characters_to_binary([[Source, $\n] || Source <- lists:uniq(Sources)]),
    _ = [write_all(filename:dirname(F), [{filename:basename(F), Listing}]) || #{deps := F} <- [Options]],
    write_all(Dir, Outputs).

write_all(Dir, Files) ->
    core2beam:deliver(Dir, fun(Stage) ->
        lists:foreach(fun({Name, Bytes}) -> coq2beam_os:write(filename:join(Stage, Name), Bytes) end, Files)
    end).
