%% Translates a module with and without optimisation, and compares its calls with the evaluator.
-module(compare).
-export([fault/3, load/4, execute/2]).

%% Gives `none` or {Kind, Detail}. Folder takes the scratch files.
fault(Source, Calls, Folder) ->
    Globals = evaluator:globals(Source),
    Expected = [{Call, Outcome} || {Name, Arguments} = Call <- Calls,
                                   Outcome <- [evaluator:call(Globals, Name, Arguments)], Outcome =/= costly],
    try [work(Level, Source, Calls, Expected, Folder) || Level <- ["-O0", "-O1"]] of
        [Before, After] when After > Before -> {repeats_work, {Before, After}};
        _ -> none
    catch
        throw:Fault -> Fault
    end.

%% How often the calls used probe:work, if all went well.
work(Level, Source, Calls, Expected, Folder) ->
    load(Level, Source, Calls, Folder),
    case isolated(fun() -> lists:sum([run(Call, Outcome) || {Call, Outcome} <- Expected]) end) of
        Work when is_integer(Work) -> Work;
        Detail -> throw({{Level, answer}, Detail})
    end.

%% Loads the source as the module `subject` and gives the bytes of its text, or throws a fault.
load(Level, Source, Calls, Folder) ->
    Emit = os:getenv("EMIT", "core"),
    [File, Code] = [filename:join(Folder, "subject." ++ Extension) || Extension <- ["sexp", Emit]],
    ok = file:write_file(File, sexp:write(Source)),
    Exports = lists:append([["-e", atom_to_list(Name)] || Name <- lists:usort([Name || {Name, _} <- Calls])]),
    Options = ["--verify", "--strict", "*", "--emit", Emit, Level],
    case execute(os:getenv("MINIML2CORE"), Options ++ ["-o", Code, File | Exports]) of
        {0, <<>>} -> ok;
        Refusal -> throw({{Level, translator}, Refusal})
    end,
    Quick = [no_ssa_opt || Level =:= "-O0", os:getenv("QUICK") =/= false],
    case compile:file(Code, [binary, return | Quick] ++ [from_core || Emit =:= "core"]) of
        {ok, Module, Beam, []} ->
            code:purge(Module),
            {module, Module} = code:load_binary(Module, Code, Beam);
        {ok, _, _, Warnings} -> throw({{Level, warning}, Warnings});
        Errors -> throw({{Level, compiler}, Errors})
    end,
    filelib:file_size(Code).

%% Gives {Status, Output}.
execute(Program, Arguments) ->
    Options = [{args, ["60", Program | Arguments]}, exit_status, stderr_to_stdout, binary],
    output(open_port({spawn_executable, os:find_executable("timeout")}, Options), <<>>).

output(Port, Earlier) ->
    receive
        {Port, {data, Data}} -> output(Port, <<Earlier/binary, Data/binary>>);
        {Port, {exit_status, Status}} -> {Status, Earlier}
    end.

run({Name, Arguments} = Call, Expected) ->
    case probe:watch(fun() -> try apply(subject, Name, Arguments) catch Class:Reason -> {Class, Reason} end end) of
        {Expected, Work} -> Work;
        {Actual, _} -> exit(#{call => Call, expected => Expected, actual => Actual})
    end.

%% A miscompiled function may never end.
isolated(Fun) ->
    Limit = {max_heap_size, #{size => 10000000, error_logger => false}},
    {Pid, Monitor} = spawn_opt(fun() -> exit(Fun()) end, [monitor, Limit]),
    {ok, Timer} = timer:kill_after(10000, Pid),
    receive
        {'DOWN', Monitor, _, _, Result} ->
            {ok, cancel} = timer:cancel(Timer),
            Result
    end.
