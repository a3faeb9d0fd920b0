%% The rebar3 plugin: a compiler for the `coq` entry of an application's rebar.config. It runs
%% before the Erlang compiler, so that Erlang modules can include the headers.
-module(coq_build).
-export([init/1, result/1]).
%% The callbacks of rebar_compiler. The behaviour is not declared, since mix compiles this file too.
-export([context/1, dependencies/3, needed_files/4, compile/4, clean/2]).

-type app() :: term().
-type job() :: {[coq_build_targets:target()], coq_build_files:folders()}.
-type result() :: ok | skipped | {error, [unicode:chardata()], []}.

%% rebar3 calls this for each application that names the plugin.
-spec init(State) -> {ok, State}.
init(State) ->
    Others = rebar_state:compilers(State) -- [?MODULE, coq_build_restore],
    {ok, rebar_state:compilers(State, [?MODULE | Others] ++ [coq_build_restore])}.

%% Only coq2beam can tell what a module depends on, so rebar3 is given no sources to track.
-spec context(app()) -> map().
context(App) ->
    #{src_dirs => [], include_dirs => [], src_ext => ".v",
      out_mappings => [{".beam", rebar_app_info:ebin_dir(App)}]}.

-spec dependencies(term(), term(), term()) -> [].
dependencies(_, _, _) -> [].

-spec needed_files(term(), term(), term(), app()) -> {{[], []}, {[file:filename()], [job()]}}.
needed_files(_, _, _, App) ->
    {{[], []}, {[filename:join(rebar_app_info:dir(App), "rebar.config")], jobs(App)}}.

-spec compile(file:filename(), term(), term(), [job()]) -> result().
compile(_, _, _, []) ->
    skipped;
compile(_, _, _, [{Targets, Folders}]) ->
    Starting = fun(Count) -> rebar_api:info("Compiling ~b module(s) from Coq", [Count]) end,
    Hooks = #{starting => Starting, changing => fun() -> ok end},
    {Status, Reports} = coq_build_targets:build(Targets, Folders, Hooks),
    io:put_chars(standard_error, lists:uniq([Log || #{log := Log} <- Reports])),
    result(Status).

-spec result(ok | noop | {error, unicode:chardata()}) -> result().
result(ok) -> ok;
result(noop) -> skipped;
result({error, Message}) -> {error, [io_lib:format("~ts~n", [Message])], []}.

-spec clean(term(), app()) -> ok.
clean(_, App) -> lists:foreach(fun({_, Folders}) -> coq_build_files:clean(Folders) end, jobs(App)).

%% rebar3 also presents each of extra_src_dirs, such as test/, as an application with an ebin/ of
%% its own. Those have nothing to do.
-spec jobs(app()) -> [job()].
jobs(App) ->
    Paths = [rebar_app_info:dir(App), rebar_app_info:out_dir(App), rebar_app_info:ebin_dir(App)],
    [Dir, Out, Ebin] = lists:map(fun coq_build_files:text/1, Paths),
    SrcDirs = rebar_dir:src_dirs(rebar_app_info:opts(App), ["src"]),
    Sources = [filename:join(Dir, SrcDir) || SrcDir <- SrcDirs],
    Work = filename:join(Out, ".coq_build"),
    Targets = own(rebar_app_info:get(App, coq, []), Dir),
    [{Targets, #{project => Dir, sources => Sources, ebin => Ebin, work => Work}}
     || Ebin =:= filename:join(Out, "ebin"), Targets =/= [] orelse filelib:is_dir(Work)].

%% The applications under apps/ inherit the top rebar.config. If the top is an application too, the
%% targets that it has named are its own.
-spec own(Targets, file:filename()) -> Targets.
own(Targets, Dir) when is_list(Targets) ->
    Top = rebar_dir:get_cwd(),
    IsBelowApp = Dir =/= Top andalso filelib:wildcard("src/*.app.src*", Top) =/= [],
    IsTops = fun(Target) ->
        IsBelowApp andalso is_tuple(Target) andalso Target =/= {} andalso
            filelib:is_regular(element(1, Target)) andalso
            not filelib:is_regular(filename:join(Dir, element(1, Target)))
    end,
    [Target || Target <- Targets, not IsTops(Target)];
own(Malformed, _) ->
    Malformed.
