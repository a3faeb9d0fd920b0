%% Constants that take work to compute. The first user computes one, and persistent_term keeps it.
-module(runtime_cache).
-compile([export_all, nowarn_export_all]).
-dialyzer(no_improper_lists).

%% Gets a constant that persistent_term did not have. Key belongs to it in this version of the
%% module, and Name is an atom that all versions share. A key holds [Value | Owner], or only Owner if
%% the value cannot be stored, so that each process keeps its own in its dictionary. '$store' tells
%% what Widest is.
-spec '$cache'(term(), {atom(), integer()}, fun((term()) -> Value), boolean()) -> Value.
'$cache'(Key, {Name, _Widest} = About, Compute, HasLock) ->
    case {persistent_term:get(Key, none), get(Name)} of
        {[Value | _], _} ->
            Value;
        {_, {Key, Own}} ->
            Own;
        {none, _} when not HasLock ->
            '$with_lock'(Key, About, Compute);
        {none, _} ->
            First = Compute('__'),
            '$store'(Key, About, First),
            First;
        _ ->
            Again = Compute('__'),
            put(Name, {Key, Again}),
            Again
    end.

%% Of the processes that come here together, one takes a lock and computes; the others wait for it
%% and look again.
-spec '$with_lock'(term(), {atom(), integer()}, fun((term()) -> Value)) -> Value.
'$with_lock'(Key, {Name, _} = About, Compute) ->
    Caller = self(),
    {Holder, Monitor} = spawn_monitor(fun() -> '$lock'(Name, Caller) end),
    receive
        {Holder, locked} ->
            demonitor(Monitor, [flush]),
            try
                '$cache'(Key, About, Compute, true)
            after
                exit(Holder, kill)
            end;
        {'DOWN', Monitor, _, _, _} ->
            '$cache'(Key, About, Compute, false)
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
%% exponentially. A value is stored if the copy is seen to be small enough. Widest is the size of the
%% largest such part that the value can have, or -1 if that is unknown. If it does not settle the
%% matter, a plain walk does unless much is shared, and then a slower one that skips what is shared.
-spec '$store'(term(), {atom(), integer()}, term()) -> ok.
'$store'(Key, {Name, Widest}, Value) ->
    Owner = '$owner'(),
    Size = erts_debug:size_shared(Value),
    Room = 8 * Size + 1048576,
    Fits = fun(Effort) -> '$fits'([Value], Room, Effort) end,
    case (Widest >= 0 andalso Size * Widest =< Room) orelse lists:any(Fits, [0, 100000000]) of
        true ->
            persistent_term:put(Key, [Value | Owner]);
        false ->
            put(Name, {Key, Value}),
            persistent_term:put(Key, Owner)
    end.

%% The first constant of each version of the module erases those of all purged code.
-spec '$owner'() -> {'$constant', function()}.
'$owner'() ->
    Erase = fun(Entry) -> '$erase_purged'(Entry) end,
    Owner = {'$constant', Erase},
    case persistent_term:get(Erase, none) of
        none ->
            lists:foreach(Erase, persistent_term:get()),
            persistent_term:put(Erase, Owner),
            Owner;
        _ ->
            Owner
    end.

%% An owner holds a fun of the code that stored it, and a fun has no name once its code is purged.
-spec '$erase_purged'({term(), term()}) -> boolean().
'$erase_purged'({Key, [_ | {_, _} = Owner]}) ->
    '$erase_purged'({Key, Owner});
'$erase_purged'({Key, {'$constant', Fun}}) when is_function(Fun) ->
    erlang:fun_info(Fun, name) =:= {name, []} andalso persistent_term:erase(Key);
'$erase_purged'(_) ->
    false.

%% Whether a copy of the terms has no more than Room parts. size_shared counts each word on the heap
%% once. So a term that has such words, but adds none to the rest, will be met there and is skipped.
%% Effort is how many words may still be counted for that.
-spec '$fits'([term()], integer(), integer()) -> boolean().
'$fits'(_, Room, _) when Room < 0 ->
    false;
'$fits'([Term | Rest] = Terms, Room, Effort) when Effort > 0 ->
    {All, Others} =
        case erts_debug:size_shared(Term) of
            0 -> {0, 0};
            _ -> {erts_debug:size_shared(Terms), erts_debug:size_shared(Rest)}
        end,
    case All - Others of
        2 -> '$fits'(Rest, Room, Effort - All);
        _ -> '$parts_fit'(Term, Rest, Room, Effort - All)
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
