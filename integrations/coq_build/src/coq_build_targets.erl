%% Runs coq2beam for the targets that are out of date; shared by rebar3 and mix.
%%
%% Each target has a work folder, named by a hash of its command line. It holds coq2beam's output,
%% what it printed, and stamps that say what the output was made from. The targets share a cache of
%% compiled Coq files, and run side by side.
-module(coq_build_targets).
-export([build/3]).
-export_type([target/0, report/0]).

-import(coq_build_files, [fail/2, text/1]).

-type word() :: atom() | unicode:chardata().
-type target() :: {File :: word(), Roots :: [word()]}
                | {File :: word(), Roots :: [word()], Options :: [word()]}.
-type job() :: #{file := string(), arguments := [string()], work := string()}.
-type folders() :: coq_build_files:folders().

%% `log` is what coq2beam printed, in this build or, for a `fresh` target, in an earlier one.
-type report() :: #{file := string(), outcome := fresh | built | failed, log := binary()}.

%% `starting` is told how many targets are out of date. `changing` is called before ebin/ and
%% include/ get other modules than the last build's.
-type hooks() :: #{starting := fun((pos_integer()) -> term()), changing := fun(() -> term())}.

%% What decides which Coq, which libraries and which coq2beam a run would find.
-define(SURROUNDINGS,
        [{program, Name} || Name <- ["coq2beam", "coqc", "rocq", "erl"]] ++
        [{variable, Name} || Name <- ["MINIML2CORE", "COQPATH", "ROCQPATH", "COQLIB", "ROCQLIB"]]).

%% If a target fails, ebin/ and include/ stay as they were.
-spec build([target()], folders(), hooks()) ->
    {ok | noop | {error, unicode:chardata()}, [report()]}.
build(Targets, Folders, #{starting := Starting, changing := Changing}) ->
    Start = os:system_time(second),
    try
        is_list(Targets) orelse fail("`coq` is a list of targets, not ~tp", [Targets]),
        Jobs = lists:uniq([job(Target, Folders) || Target <- Targets]),
        {Marked, _} = lists:mapfoldl(fun mark/2, #{}, Jobs),
        Stale = [Job || {Job, stale} <- Marked],
        _ = [Starting(length(Stale)) || Stale =/= []],
        Reports = [report(Job, fresh) || {Job, fresh} <- Marked] ++ run(Stale, #{}, Folders),
        case [File || #{outcome := failed, file := File} <- Reports] of
            [] -> {coq_build_files:deliver(Jobs, Folders, Start, Changing), Reports};
            Failed -> {{error, ["coq2beam failed on " | lists:join(", ", Failed)]}, Reports}
        end
    catch
        throw:{coq_build, Message} -> {{error, Message}, []}
    end.

%% A stamp speaks of absolute paths, so a project that has been moved or copied gets new folders.
-spec job(term(), folders()) -> job().
job({File, Roots}, Folders) ->
    job({File, Roots, []}, Folders);
job({File, [_ | _] = Roots, Options}, #{project := Project, work := Work}) when is_list(Options) ->
    Arguments = lists:map(fun word/1, Options ++ [File | Roots]),
    lists:member("-o", Arguments) andalso fail("a Coq target takes no -o; it goes to ebin/", []),
    Hash = erlang:md5(unicode:characters_to_binary(lists:join(0, [text(Project) | Arguments]))),
    #{file => word(File), arguments => Arguments,
      work => filename:join(text(Work), text(binary:encode_hex(Hash)))};
job(Other, _) ->
    fail("a Coq target is {File, Roots} or {File, Roots, Options}, not ~tp", [Other]).

-spec word(term()) -> string().
word(Word) when is_atom(Word) ->
    atom_to_list(Word);
word(Word) ->
    is_binary(Word) orelse io_lib:deep_char_list(Word) orelse
        fail("a Coq target's roots and options are lists of strings or atoms", []),
    text(Word).

%% Contents decide, not times. A stamp that is missing or cannot be read holds nothing.
-spec mark(job(), coq_build_stamp:answers()) -> {{job(), fresh | stale}, coq_build_stamp:answers()}.
mark(#{work := Work} = Job, Answers) ->
    try
        [Stamp] = filelib:wildcard("*.stamp", Work),
        Facts = facts(filename:join(Work, Stamp)) ++ facts(filename:join(Work, "built")),
        case coq_build_stamp:holds(Facts, Answers) of
            {true, More} -> {{Job, fresh}, More};
            {false, More} -> {{Job, stale}, More}
        end
    catch
        error:_ -> {{Job, stale}, Answers}
    end.

-spec facts(string()) -> [coq_build_stamp:fact()].
facts(File) ->
    {ok, Bytes} = file:read_file(File),
    binary_to_term(Bytes).

%% One process for each job, and no more of them than there are cores.
-spec run([job()], #{pid() => job()}, folders()) -> [report()].
run([], Running, _) when Running =:= #{} ->
    [];
run(Jobs, Running, Folders) ->
    case Jobs =/= [] andalso map_size(Running) < erlang:system_info(schedulers_online) of
        true ->
            {Program, Caller} = {coq2beam(), self()},
            Runner = spawn(fun() -> Caller ! {self(), run_one(Program, hd(Jobs), Folders)} end),
            run(tl(Jobs), Running#{Runner => hd(Jobs)}, Folders);
        false ->
            receive
                {Runner, Outcome} when is_map_key(Runner, Running) ->
                    {Job, Rest} = maps:take(Runner, Running),
                    [report(Job, Outcome) | run(Jobs, Rest, Folders)]
            end
    end.

%% The file `built` is written last, and vouches for the others.
-spec run_one(string(), job(), folders()) -> built | failed | {coq_build, unicode:chardata()}.
run_one(Program, #{work := Work, arguments := Arguments}, #{project := Project}) ->
    try
        Built = filename:join(Work, "built"),
        coq_build_files:write(Built, <<>>),
        %% The structs of the last run may be gone from this one.
        _ = [file:delete(filename:join(Work, Name)) || Name <- filelib:wildcard("Elixir.*.{beam,erl}", Work)],
        Surroundings = lists:map(fun coq_build_stamp:fact/1, ?SURROUNDINGS),
        Ours = ["-o", Work, "--stamp", "--cache", filename:join(filename:dirname(Work), "cache")],
        Port = open_port({spawn_executable, Program},
                         [{args, Ours ++ Arguments}, {cd, Project},
                          binary, stderr_to_stdout, exit_status]),
        {Status, Log} = collect(Port, []),
        coq_build_files:write(filename:join(Work, "log"), Log),
        Status =:= 0 orelse throw(failed),
        Made = [coq_build_stamp:fact({contents, filename:join(Work, Name)})
                || Name <- filelib:wildcard("{*.beam,*.erl,*.hrl,log}", Work) ++
                       filelib:wildcard("doc/chunks/*", Work)],
        coq_build_files:write(Built, term_to_binary(Surroundings ++ Made)),
        built
    catch
        throw:Failure -> Failure;
        error:_ -> {coq_build, ["cannot run ", Program]}
    end.

-spec collect(port(), iolist()) -> {non_neg_integer(), binary()}.
collect(Port, Output) ->
    receive
        {Port, {data, Data}} -> collect(Port, [Output, Data]);
        {Port, {exit_status, Status}} -> {Status, iolist_to_binary(Output)}
    end.

-spec report(job(), fresh | built | failed | {coq_build, unicode:chardata()}) -> report().
report(#{file := File, work := Work}, Outcome) when is_atom(Outcome) ->
    Log = io_lib:format("~ts", [coq_build_files:read(filename:join(Work, "log"))]),
    #{file => File, outcome => Outcome, log => unicode:characters_to_binary(Log)};
report(_, {coq_build, Message}) ->
    fail("~ts", [Message]).

-spec coq2beam() -> string().
coq2beam() ->
    case os:find_executable("coq2beam") of
        false -> fail("coq2beam is not on the PATH; install miniml2core", []);
        Path -> filename:absname(Path)
    end.
