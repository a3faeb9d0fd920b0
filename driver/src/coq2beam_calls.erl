%% Finds the foreign calls that are bound to fail, because their module lacks the function.
-module(coq2beam_calls).
-export([warn/2]).

-type path() :: file:filename().

%% Only the modules at hand are known: those on the code path, in the current folder, or in Dir.
-spec warn(path(), path()) -> ok.
warn(Beam, Dir) ->
    {ok, {Self, [{imports, Calls}]}} = beam_lib:chunks(Beam, [imports]),
    _ = [
        complain(Call, [{F, Other} || {Exported, Other} <- Exports, Exported =:= F])
     || Module <- lists:usort([M || {M, _, _} <- Calls]) -- [Self],
        {ok, Exports} <- [exports(Module, Dir)],
        {M, F, Arity} = Call <- Calls,
        M =:= Module,
        not lists:member({F, Arity}, Exports),
        not erlang:is_builtin(M, F, Arity)
    ],
    ok.

-spec complain(mfa(), Namesakes :: [{atom(), arity()}]) -> ok.
complain({Module, Name, Arity}, Namesakes) ->
    Others = lists:join(" and ", [io_lib:format("~tw/~b", [F, A]) || {F, A} <- Namesakes]),
    coq2beam_os:say(
        "coq2beam: warning: a directive calls ~tw:~tw/~b, which does not exist~ts~n",
        [Module, Name, Arity, [[" (there is ", Others, ")"] || Others =/= []]]
    ).

%% Without loading the module, which could run its code.
-spec exports(module(), path()) -> {ok, [{atom(), arity()}]} | unknown.
exports(Module, Dir) ->
    Name = atom_to_list(Module) ++ ".beam",
    Path = [".", Dir | code:get_path()],
    case erlang:module_loaded(Module) orelse file:path_open(Path, Name, [read]) of
        true ->
            {ok, Module:module_info(exports)};
        {ok, Device, Beam} ->
            ok = file:close(Device),
            case beam_lib:chunks(Beam, [exports]) of
                {ok, {Module, [{exports, Exports}]}} -> {ok, Exports};
                _ -> unknown
            end;
        {error, _} ->
            unknown
    end.
