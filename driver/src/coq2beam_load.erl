%% Starts the coqtop that serves the whole run, and has it load the user's file.
-module(coq2beam_load).
-export([start/4, script/3]).

-import(coq2beam_coqtop, [send/2, tell/2]).

-type mirror() :: coq2beam_mirror:mirror().
-type tools() :: coq2beam_tools:tools().
-type options() :: coq2beam_options:options().

%% How Coq refuses a .vo that was compiled under another name, by another version, or against
%% libraries that have changed since.
-define(UNFIT_VO,
    "(contains\\s+library|inconsistent\\s+assumptions|bad\\s+version|bad\\s+magic|corrupt"
    "|when\\s+parsing\\s+\\.vo|compiled\\s+with)"
).

%% Coq works in Dir. Returns the sources that the file depends on too.
-spec start(mirror(), tools(), file:filename(), options()) ->
    {coq2beam_coqtop:coq(), [file:filename()]}.
start(Mirror, Tools, Dir, Options) -> start(Mirror, Tools, Dir, Options, reuse).

-spec start(mirror(), tools(), file:filename(), options(), reuse | afresh) ->
    {coq2beam_coqtop:coq(), [file:filename()]}.
start(Mirror, #{toplevel := Coqtop} = Tools, Dir, Options, Policy) ->
    Coq = coq2beam_coqtop:start(Coqtop, coq2beam_mirror:flags(Mirror), Dir),
    try
        {Coq, load(Coq, Mirror, Tools, Options, Policy)}
    catch
        {rejected, Source, Output} ->
            coq2beam_coqtop:stop(Coq),
            case Policy =:= reuse andalso coq2beam_os:find(?UNFIT_VO, Output) =/= [] of
                true ->
                    start(Mirror, Tools, Dir, Options, afresh);
                false ->
                    coq2beam_os:say("~ts~n", [string:trim(Output)]),
                    coq2beam_os:fail("Coq rejects ~ts", [Source])
            end
    end.

%% ExtrErlang loads while the file compiles. It comes before the file, so that the user's own
%% directives have the last word.
-spec load(coq2beam_coqtop:coq(), mirror(), tools(), options(), reuse | afresh) ->
    [file:filename()].
load(Coq, Mirror, Tools, #{file := File, plain := Plain}, Policy) ->
    Early = [send(Coq, load_sentence("tactics.v", Tools)), send(Coq, require_extraction(Plain))],
    Sources = coq2beam_mirror:compile(Mirror, Policy),
    core2beam:warm_up(),
    Answers = Early ++ [send(Coq, ["Require ", coq2beam_mirror:library(Mirror)])],
    _ = [throw({rejected, File, Output}) || Await <- Answers, {error, Output} <- [Await()]],
    script(Coq, "settings.v", Tools),
    _ = [tell(Coq, Extra) || L <- coq2beam_query:libraries(Coq), Extra <- extras(L, Plain)],
    Sources.

%% What a program needs because it has loaded this library.
-spec extras(string(), boolean()) -> [string()].
extras("Erlang.Process", _) ->
    %% Coq's optimiser would drop a match on `receive_fin` whose branches agree.
    ["Unset Extraction Optimize"];
extras(Library, Plain) ->
    %% This part of ExtrErlang is too slow to load for the programs that have no use for it.
    ["Require Erlang.ExtrErlangOrdersEx" || not Plain, lists:suffix(".OrdersEx", Library)].

-spec require_extraction(boolean()) -> string().
require_extraction(true) -> "Require Extraction";
require_extraction(false) -> "Require Erlang.ExtrErlang".

%% Runs one of the .v files that lie beside this module's source.
-spec script(coq2beam_coqtop:coq(), string(), coq2beam_tools:tools()) -> ok.
script(Coq, Name, Tools) ->
    _ = tell(Coq, load_sentence(Name, Tools)),
    ok.

-spec load_sentence(string(), tools()) -> unicode:chardata().
load_sentence(Name, #{scripts := Dir}) ->
    ["Load ", coq2beam_coqtop:quote(filename:join(Dir, Name))].
