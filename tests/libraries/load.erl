%% Compiles and loads the library.core in each of some folders, all in one VM. Leaves in each the file
%% `loaded`, with the milliseconds of CPU that compiling took, or `faulty`, with the reason.
-module(load).
-export([main/1]).
-mode(compile).

-define(MOST_MILLISECONDS, 30000).

main([List]) ->
    {ok, Text} = file:read_file(List),
    lists:foreach(fun folder/1, string:lexemes(binary_to_list(Text), "\n")).

folder(Folder) ->
    {Start, _} = statistics(runtime),
    Compiled = compile(filename:join(Folder, "library.core"), Start),
    {End, _} = statistics(runtime),
    ok = case load(Compiled) of
        ok -> file:write_file(filename:join(Folder, "loaded"), io_lib:format("~b~n", [End - Start]));
        Fault -> file:write_file(filename:join(Folder, "faulty"), io_lib:format("~0P~n", [Fault, 30]))
    end.

compile(File, Start) ->
    Options = [from_core, binary, return, no_spawn_compiler_process],
    await(spawn_opt(fun() -> exit(compile:file(File, Options)) end, [monitor, {min_heap_size, 1000000}]), Start).

await({Pid, Monitor} = Compiler, Start) ->
    receive
        {'DOWN', Monitor, _, _, Result} -> Result
    after 1000 ->
        element(1, statistics(runtime)) - Start > ?MOST_MILLISECONDS andalso exit(Pid, too_slow_to_compile),
        await(Compiler, Start)
    end.

load({ok, Module, Beam, []}) ->
    code:purge(Module),
    case code:load_binary(Module, "", Beam) of
        {module, Module} -> ok;
        Error -> Error
    end;
load({ok, _, _, Warnings}) -> {warnings, Warnings};
load(Error) -> Error.
