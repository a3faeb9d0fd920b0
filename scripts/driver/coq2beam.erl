%% The pipeline from a Coq file to a .beam. docs/coq2beam.md describes it from outside.
%%
%% All is made in the folder Work, and reaches the user only when every step has succeeded. A step
%% fails by throwing {failed, Message}.
-module(coq2beam).
-export([main/0]).

-import(coq2beam_os, [fail/2, say/2]).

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
            say("coq2beam: error: ~ts~n", [string:replace(Problem, Work ++ "/out/", "", all)]),
            halt(1)
    end.

run(#{file := File, load_path := LoadPath, roots := Given} = Options, Root, Work) ->
    Project = coq2beam_project:find(File, LoadPath),
    Module = module_name(Options),
    Tools = coq2beam_tools:find(Root),
    Mirror = coq2beam_mirror:create(Project, Tools, Work),
    Dumps = folder(Work, "dumps"),
    {Coq, Sources} = coq2beam_load:start(Mirror, Tools, Dumps, Options),
    Roots = coq2beam_roots:define(Coq, coq2beam_mirror:library(Mirror), Given),
    Program = coq2beam_program:extract(coq2beam_extract:session(Coq, Dumps), Roots),
    Out = folder(Work, "out"),
    Core = translate(Program, Roots, filename:join(Out, Module), Tools),
    ok = core2beam:compile(Core, Out),
    case Options of
        #{check := true} ->
            coq2beam_load:script(Coq, "check.v", Tools),
            coq2beam_check:run(Coq, Roots, Program, list_to_atom(Module), Options);
        #{check := false} ->
            ok
    end,
    write_dependencies(Sources ++ maps:get(settings, Project), Options),
    Outputs = [Module ++ Extension || Extension <- [".core", ".hrl", ".beam"]],
    deliver(maps:get(out, Options), [{N, coq2beam_os:read(filename:join(Out, N))} || N <- Outputs]).

module_name(#{module := Module}) ->
    Module;
module_name(#{file := File}) ->
    Module = string:lowercase(filename:basename(File, ".v")),
    code:which(list_to_atom(Module)) =:= non_existing orelse
        fail("a module `~ts` would shadow OTP's own; choose another name with -m", [Module]),
    Module.

folder(Work, Name) ->
    Dir = filename:join(Work, Name),
    ok = file:make_dir(Dir),
    Dir.

%% Writes Stem.core and Stem.hrl. Places in the dumps mean nothing to the user, so the translator's
%% messages lose them.
translate(#{dir := Dumps, files := Files}, Roots, Stem, #{translator := Translator}) ->
    Core = Stem ++ ".core",
    Outputs = ["-m", filename:basename(Stem), "-o", Core, "--hrl", Stem ++ ".hrl"],
    Exports = [["-e", Export ++ "=" ++ Name] || #{export := Export, dumped := Name} <- Roots],
    Arguments = lists:append([Outputs, ["--strict", "*"] | Exports]) ++ Files,
    {Status, Output} = coq2beam_os:run(Translator, Arguments, Dumps),
    Place = "^\\S+\\.(json|sexp)(:\\d+)*:",
    say("~ts", [re:replace(Output, Place, "coq2beam:", [global, multiline, unicode])]),
    Status =:= 0 orelse fail("the translator refuses this program", []),
    Core.

write_dependencies(Sources, #{deps := File}) ->
    Lines = unicode:characters_to_binary([[Source, $\n] || Source <- lists:uniq(Sources)]),
    deliver(filename:dirname(File), [{filename:basename(File), Lines}]);
write_dependencies(_, _) ->
    ok.

deliver(Dir, Files) ->
    core2beam:deliver(Dir, fun(Stage) ->
        Write = fun({Name, Bytes}) -> coq2beam_os:write(filename:join(Stage, Name), Bytes) end,
        lists:foreach(Write, Files)
    end).
