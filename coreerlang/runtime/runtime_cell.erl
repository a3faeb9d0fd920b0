%% Memoised cells for coinductive values.
-module(runtime_cell).
-compile([export_all, nowarn_export_all]).

%% A coinductive value that remembers its constructor. The heap has no mutable cell, so the value
%% goes in the process dictionary, which the collector does not clean. Each value is held on a lease,
%% then, counted in stores, which is renewed if the value has been used. An entry is {Value, Time}
%% from when it is stored or renewed, and {Value} once it has been used.
%%
%% A cell's key is an `atomics` array, which is unique and can be written to. It holds the time at
%% which the cell was last computed, so one that is needed again shows how long its lease should have
%% been. It gets several times that. So do its heirs, the cells that it leads to, which would be kept
%% alive with it on a heap. A Term is {Lease, End}, and passes to the heirs that are forced before End.
-spec '$cell'(fun((term()) -> Value)) -> fun((term()) -> Value).
'$cell'(Thunk) ->
    Key = atomics:new(1, []),
    Inherited = get('$coq_term'),
    fun(_) ->
        case get(Key) of
            {Value} ->
                Value;
            {Value, Time} ->
                put(Key, {Value}),
                '$cell_used'(Time),
                Value;
            _ ->
                '$cell_compute'(Key, Thunk, Inherited)
        end
    end.

-spec '$cell_compute'(atomics:atomics_ref(), fun((term()) -> Value), term()) -> Value.
'$cell_compute'(Key, Thunk, Inherited) ->
    Term = '$cell_term'(Key, Inherited),
    Value =
        case get('$coq_term') of
            Term ->
                Thunk('$force');
            Outer ->
                put('$coq_term', Term),
                Result = Thunk('$force'),
                put('$coq_term', Outer),
                Result
        end,
    '$cell_store'(Key, Value, Term),
    Value.

%% The table is {Now, Least, Leases, Count, Limit}. Least is the shortest lease, and each of the Count
%% Leases is {Key, Lease, End}. They are swept when there are Limit. Each table counts time from its
%% own multiple of 2^36, so the times of another table are not taken for its own.
-spec '$cell_table'() -> tuple().
'$cell_table'() ->
    case get('$coq_cells') of
        undefined ->
            Epoch = erlang:unique_integer([positive]) rem 4194303 + 1,
            Table = {Epoch bsl 36, 16, [], 0, 32},
            put('$coq_cells', Table),
            Table;
        Table ->
            Table
    end.

%% Many cells that are computed again show that much is in use at once, so each multiplies Least.
-spec '$cell_term'(atomics:atomics_ref(), term()) -> {integer(), integer()} | undefined.
'$cell_term'(Key, Inherited) ->
    {Now, Least, _, _, _} = Table = '$cell_table'(),
    Before =
        try
            atomics:get(Key, 1)
        catch
            _:_ -> 0
        end,
    case Inherited of
        _ when Before bxor Now < 1 bsl 36 ->
            Lease = 4 * (Now - Before),
            put('$coq_cells', setelement(2, Table, max(Least, min(4 * Least, Lease)))),
            {Lease, Now + Lease};
        {_, End} when Now < End ->
            Inherited;
        _ ->
            undefined
    end.

%% A cell that is used late in the shortest lease lengthens that, before others are lost.
-spec '$cell_used'(integer()) -> term().
'$cell_used'(Time) ->
    {Now, Least, _, _, _} = Table = '$cell_table'(),
    Age = Now - Time,
    if
        2 * Age < Least; 2 * Age > 4 * Least -> ok;
        true -> put('$coq_cells', setelement(2, Table, 3 * Age))
    end.

%% A key that has come from another node can be neither read nor written.
-spec '$cell_keep'(atomics:atomics_ref(), term(), integer()) -> ok.
'$cell_keep'(Key, Value, Now) ->
    put(Key, {Value, Now}),
    try
        atomics:put(Key, 1, Now)
    catch
        _:_ -> ok
    end.

-spec '$cell_store'(atomics:atomics_ref(), term(), {integer(), integer()} | undefined) -> term().
'$cell_store'(Key, Value, Term) ->
    {Now, Least, Leases, Count, Limit} = '$cell_table'(),
    Lease =
        case Term of
            {Long, _} when Least < Long -> Long;
            _ -> Least
        end,
    '$cell_keep'(Key, Value, Now),
    Own = {Key, Lease, Now + Lease},
    Table =
        case Count < Limit of
            true ->
                {Now + 1, Least, [Own | Leases], Count + 1, Limit};
            false ->
                Kept = '$cell_sweep'(Leases, Now, [Own]),
                Left = length(Kept),
                {Now + 1, Least, Kept, Left, 2 * Left}
        end,
    put('$coq_cells', Table).

-spec '$cell_sweep'([tuple()], integer(), [tuple()]) -> [tuple()].
'$cell_sweep'([{_, _, End} = Running | Rest], Now, Kept) when Now < End ->
    '$cell_sweep'(Rest, Now, [Running | Kept]);
'$cell_sweep'([{Key, Lease, _} | Rest], Now, Kept) ->
    case erase(Key) of
        {Value} ->
            '$cell_keep'(Key, Value, Now),
            '$cell_sweep'(Rest, Now, [{Key, Lease, Now + Lease} | Kept]);
        _ ->
            '$cell_sweep'(Rest, Now, Kept)
    end;
'$cell_sweep'([], _, Kept) ->
    Kept.

%% Runs an export. A small table stays for the next call, and one that has grown is dropped. A large
%% one that was there before belongs to a call that this one is inside of.
-spec '$cell_scope'(fun((term()) -> Result)) -> Result.
'$cell_scope'(Export) ->
    Nested = '$cell_table_is_large'(),
    try
        Export('__')
    after
        '$cell_release'(Nested)
    end.

-spec '$cell_table_is_large'() -> boolean().
'$cell_table_is_large'() ->
    case get('$coq_cells') of
        {_, _, _, Count, _} -> Count > 128;
        _ -> false
    end.

-spec '$cell_release'(boolean()) -> ok.
'$cell_release'(Nested) ->
    case not Nested andalso '$cell_table_is_large'() of
        true ->
            {_, _, Leases, _, _} = erase('$coq_cells'),
            erase('$coq_term'),
            lists:foreach(fun({Key, _, _}) -> erase(Key) end, Leases);
        false ->
            ok
    end.
