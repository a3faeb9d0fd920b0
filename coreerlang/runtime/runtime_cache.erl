%% Constants that take work to compute. The first user computes one, and persistent_term keeps it.
-module(runtime_cache).
-compile([export_all, nowarn_export_all]).
-dialyzer(no_improper_lists).

%% Gets a constant that persistent_term did not have as plain data. Key is its number in this text of
%% the module, and Name an atom that all versions share. A key holds one of these:
%%
%%     [Value | Owner]    data, which is right for any compilation of the text
%%     {Value, Owner}     a value that may hold funs, which last only as long as the Owner's code
%%     Owner              the value cannot be stored, so each process keeps it in its dictionary
%%
%% Two compilations of one text, as with and without cover, have different funs for Compute. The
%% second takes that fun as its key.
-spec '$cache'(term(), atom(), fun((term()) -> Value), boolean()) -> Value.
'$cache'(Key, Name, Compute, HasLock) ->
    case persistent_term:get(Key, none) of
        {Value, {_, Compute}} ->
            Value;
        {_, {_, _}} ->
            '$cache'(Compute, Name, Compute, HasLock);
        [Value | _] ->
            Value;
        none when HasLock ->
            First = Compute('__'),
            '$store'(Key, Name, Compute, First),
            First;
        none ->
            '$with_lock'(Key, Name, Compute);
        _ ->
            '$own'(Name, Compute)
    end.

-spec '$own'(atom(), fun((term()) -> Value)) -> Value.
'$own'(Name, Compute) ->
    case get(Name) of
        {Compute, Own} ->
            Own;
        _ ->
            Value = Compute('__'),
            put(Name, {Compute, Value}),
            Value
    end.

%% Of the processes that come here together, one takes a lock and computes; the others wait for it
%% and look again.
-spec '$with_lock'(term(), atom(), fun((term()) -> Value)) -> Value.
'$with_lock'(Key, Name, Compute) ->
    Caller = self(),
    {Holder, Monitor} = spawn_monitor(fun() -> '$lock'(Name, Caller) end),
    receive
        {Holder, locked} ->
            demonitor(Monitor, [flush]),
            try
                '$cache'(Key, Name, Compute, true)
            after
                exit(Holder, kill)
            end;
        {'DOWN', Monitor, _, _, _} ->
            '$cache'(Key, Name, Compute, false)
    end.

%% The lock is a process registered under the name, which lives no longer than its caller. If there
%% is one already, this one ends when that does.
-spec '$lock'(atom(), pid()) -> ok.
'$lock'(Name, Caller) ->
    Awaited =
        try register(Name, self()) of
            true ->
                Caller ! {self(), locked},
                Caller
        catch
            _:_ -> Name
        end,
    monitor(process, Awaited),
    receive
        {'DOWN', _, _, _, _} -> ok
    end.

%% persistent_term keeps the sharing of what is on the heap. But a part that is a literal or a stored
%% constant is copied as a tree, once for each reference to it, so a tower of constants can grow
%% exponentially. A value is stored if the copy is seen to be small enough: by a plain walk, which
%% settles it unless much is shared, or else by a slower one that skips what is shared.
-spec '$store'(term(), atom(), function(), term()) -> ok.
'$store'(Key, Name, Compute, Value) ->
    lists:foreach(fun(Entry) -> '$erase_purged'(Entry) end, persistent_term:get()),
    Owner = {'$constant', Compute},
    Room = 2 * erts_debug:size_shared(Value) + 1048576,
    Misses = fun(Effort) -> not '$fits'([Value], Room, Effort) end,
    case lists:dropwhile(Misses, [-1, 0, 100000000]) of
        [-1 | _] ->
            persistent_term:put(Key, [Value | Owner]);
        [_ | _] ->
            persistent_term:put(Key, {Value, Owner});
        [] ->
            put(Name, {Compute, Value}),
            persistent_term:put(Key, Owner)
    end.

%% An owner holds a fun of the code that stored it, and a fun has no name once its code is purged.
-spec '$erase_purged'({term(), term()}) -> boolean().
'$erase_purged'({Key, [_ | {_, _} = Owner]}) ->
    '$erase_purged'({Key, Owner});
'$erase_purged'({Key, {_, {_, _} = Owner}}) ->
    '$erase_purged'({Key, Owner});
'$erase_purged'({Key, {'$constant', Fun}}) when is_function(Fun) ->
    erlang:fun_info(Fun, name) =:= {name, []} andalso persistent_term:erase(Key);
'$erase_purged'(_) ->
    false.

%% Whether a copy of the terms has no more than Room parts. size_shared counts each word on the heap
%% once. So a term that has such words, but adds none to the rest, will be met there and is skipped.
%% Effort is how many words may still be counted for that. If it is -1, no fun fits.
-spec '$fits'([term()], integer(), integer()) -> boolean().
'$fits'(_, Room, _) when Room < 0 ->
    false;
'$fits'([Term | _], _, -1) when is_function(Term) ->
    false;
'$fits'([Term | Rest] = Terms, Room, Effort) when Effort > 0 ->
    {All, Others} =
        case erts_debug:size_shared(Term) of
            0 -> {0, 0};
            _ -> {erts_debug:size_shared(Terms), erts_debug:size_shared(Rest)}
        end,
    case All - Others of
        2 -> '$fits'(Rest, Room, max(0, Effort - All));
        _ -> '$parts_fit'(Term, Rest, Room, max(0, Effort - All))
    end;
'$fits'([Term | Rest], Room, Effort) ->
    '$parts_fit'(Term, Rest, Room, Effort);
'$fits'([], _, _) ->
    true.

-spec '$parts_fit'(term(), [term()], integer(), integer()) -> boolean().
'$parts_fit'(Term, Rest, Room, Effort) ->
    Parts =
        case Term of
            [Head | Tail] -> [Head, Tail];
            _ when is_tuple(Term) -> tuple_to_list(Term);
            _ when is_map(Term) -> [maps:keys(Term), maps:values(Term)];
            _ when is_function(Term) -> [erlang:fun_info(Term, env)];
            _ -> []
        end,
    Size =
        case Parts of
            [] -> erts_debug:flat_size(Term);
            _ -> length(Parts)
        end,
    '$fits'(Parts ++ Rest, Room - Size, Effort).
