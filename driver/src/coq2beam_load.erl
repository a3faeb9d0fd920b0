%% Starts the coqtop that serves the whole run, and has it load the user's files.
-module(coq2beam_load).
-export([session/4, require/3, script/3]).

-import(coq2beam_coqtop, [send/2, tell/2]).

-type coq() :: coq2beam_coqtop:coq().
-type mirror() :: coq2beam_mirror:mirror().
-type tools() :: coq2beam_tools:tools().
-type options() :: coq2beam_options:options().

%% How Coq refuses a .vo that was compiled under another name, by another version, or against
%% libraries that have changed since.
-define(UNFIT_VO,
    "(contains\\s+library|inconsistent\\s+assumptions|bad\\s+version|bad\\s+magic|corrupt"
    "|when\\s+parsing\\s+\\.vo|compiled\\s+with|Cannot\\s+(?:load|find\\s+library))"
).

%% Runs Work with a Coq that has loaded the first file and works in Dir. If an earlier .vo turns out
%% to be unfit, all starts again without it. The user's .vo files do not vouch for proofs.
-spec session(mirror(), file:filename(), options(), fun((coq()) -> Result)) -> Result.
session(Mirror, Dir, #{proofs := Proofs} = Options, Work) ->
    Reuses = [all || Proofs =:= []] ++ [cached || is_map_key(cache, Options)] ++ [none],
    attempt(Reuses, Mirror, Dir, Options, Work).

-spec attempt([all | cached | none], mirror(), file:filename(), options(), fun((coq()) -> R)) -> R.
attempt([Reuse | Later], #{project := Project, tools := Tools} = Mirror, Dir, Options, Work) ->
    Flags = coq2beam_project:session_flags(Project) ++ coq2beam_mirror:load_path(Mirror),
    Coq = coq2beam_coqtop:start(maps:get(toplevel, Tools), Flags, Dir),
    try
        load(Coq, Mirror, Options, maps:put(reuse, Reuse, maps:with([cache], Options))),
        Work(Coq)
    catch
        {rejected, Source, Output} ->
            coq2beam_coqtop:stop(Coq),
            case Later =/= [] andalso coq2beam_os:find(?UNFIT_VO, Output) =/= [] of
                true ->
                    attempt(Later, Mirror, Dir, Options, Work);
                false ->
                    coq2beam_os:say("~ts~n", [string:trim(Output)]),
                    coq2beam_os:fail("Coq rejects ~ts", [Source])
            end
    end.

%% ExtrErlang loads while the files compile. It comes before the file, so that the user's own
%% directives have the last word.
-spec load(coq(), mirror(), options(), coq2beam_compile:policy()) -> ok.
load(Coq, #{targets := [Target | _], tools := Tools} = Mirror, #{plain := Plain}, Policy) ->
    Early = [send(Coq, load_sentence("tactics.v", Tools)), send(Coq, require_extraction(Plain))],
    coq2beam_compile:all(Mirror, Policy),
    core2beam:warm_up(),
    Errors = [Output || Await <- Early, {error, Output} <- [Await()]],
    Errors =:= [] orelse coq2beam_os:fail("Coq cannot load its extraction:~n~ts", [Errors]),
    _ = require(Coq, [Target], Mirror),
    _ = [tell(Coq, Extra) || L <- coq2beam_query:libraries(Coq), Extra <- extras(L)],
    ok.

%% Loads these of the mirror's targets, and undoes their settings. Returns their libraries.
-spec require(coq(), [file:filename()], mirror()) -> [string()].
require(Coq, Targets, #{tools := Tools} = Mirror) ->
    Require = fun(Target) ->
        Library = coq2beam_mirror:library(Target, Mirror),
        {Verdict, Output} = coq2beam_coqtop:ask(Coq, ["Require ", Library]),
        Verdict =:= ok orelse throw({rejected, coq2beam_mirror:original(Target, Mirror), Output}),
        script(Coq, "settings.v", Tools),
        Library
    end,
    lists:map(Require, Targets).

%% What a program needs because it has loaded this library.
-spec extras(string()) -> [string()].
extras("Erlang.Process") ->
    %% Coq's optimiser would drop a match on `receive_fin` whose branches agree.
    ["Unset Extraction Optimize"];
extras(_) ->
    [].

%% A project may have an Extraction.v of its own.
-spec require_extraction(boolean()) -> string().
require_extraction(true) -> "From Coq Require extraction.Extraction";
require_extraction(false) -> "Require Erlang.ExtrErlang".

%% Runs one of the .v files that lie beside this module's source.
-spec script(coq(), string(), tools()) -> ok.
script(Coq, Name, Tools) ->
    _ = tell(Coq, load_sentence(Name, Tools)),
    ok.

-spec load_sentence(string(), tools()) -> unicode:chardata().
load_sentence(Name, #{scripts := Dir}) ->
    ["Load ", coq2beam_coqtop:quote(filename:join(Dir, Name))].
