%% The rebar3 plugin: a compiler for the `coq` entry of an application's rebar.config. It runs
%% before the Erlang compiler, so that Erlang modules can include the headers.
-module(coq_build).
-export([init/1]).
%% The callbacks of rebar_compiler. The behaviour is not declared, since mix compiles this file too.
-export([context/1, dependencies/3, needed_files/4, compile/4, clean/2]).

-type app() :: term().
-type job() :: {[coq_build_targets:target()], coq_build_targets:folders()}.

-spec init(State) -> {ok, State}.
init(State) -> {ok, rebar_state:prepend_compilers(State, [?MODULE])}.

%% Only coq2beam can tell what a module depends on, so rebar3 is given no sources to track.
-spec context(app()) -> map().
context(App) ->
    #{src_dirs => [], include_dirs => [], src_ext => ".v",
      out_mappings => [{".beam", rebar_app_info:ebin_dir(App)}]}.

-spec dependencies(term(), term(), term()) -> [].
dependencies(_, _, _) -> [].

-spec needed_files(term(), term(), term(), app()) -> {{[], []}, {[file:filename()], job()}}.
needed_files(_, _, _, App) ->
    {{[], []}, {[rebar_app_info:dir(App)], {rebar_app_info:get(App, coq, []), folders(App)}}}.

-spec compile(file:filename(), term(), term(), job()) -> ok | skipped.
compile(_, _, _, {Targets, Folders}) ->
    case coq_build_targets:build(Targets, Folders) of
        ok -> ok;
        noop -> skipped;
        {error, Message} -> rebar_api:abort("~ts", [Message])
    end.

-spec clean(term(), app()) -> ok.
clean(_, App) -> coq_build_targets:clean(folders(App)).

-spec folders(app()) -> coq_build_targets:folders().
folders(App) ->
    #{project => rebar_app_info:dir(App),
      ebin => rebar_app_info:ebin_dir(App),
      work => filename:join(rebar_app_info:out_dir(App), ".coq_build")}.
