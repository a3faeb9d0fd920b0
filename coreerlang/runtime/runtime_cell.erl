%% Memoised cells for coinductive values.
-module(runtime_cell).
-compile([export_all, nowarn_export_all]).

%% A cell is a coinductive value that remembers its constructor once that is computed. The heap has
%% nothing mutable, so the value goes in the process dictionary. The garbage collector does not
%% clean that, so this code must guess when a value is no longer needed.
%%
%% Time is counted in values stored. Each value is kept for a period, its lease. When that ends, the
%% lease is renewed if the value has been used, and otherwise the value is dropped. A dictionary
%% entry is {Value, Time} when it is stored or renewed, and {Value} once it has been used.
%%
%% Each cell has an `atomics` array, which gives it an identity and can be written to. The first
%% slot holds the time at which the cell was last computed. If a dropped cell is needed again, that
%% shows how long its lease should have been, and it gets one several times as long. So do its
%% heirs: the cells that it leads to, which a heap would have kept alive along with it. They inherit
%% its Term, {Lease, End}, provided that they are forced before the time End.
-spec '$cell'(fun((term()) -> term()) | {fun((term()) -> term())}) -> fun((term()) -> term()).
'$cell'(Thunk) -> '$cell_of'({'$cell', atomics:new(2, []), Thunk, get('$coq_term')}).

%% A cell whose thunk is given the cell itself.
-spec '$knot'(fun((term()) -> term())) -> fun((term()) -> term()).
'$knot'(Thunk) -> '$cell'({Thunk}).

-spec '$cell_of'(tuple()) -> fun((term()) -> term()).
'$cell_of'(Cell) -> fun(_) -> '$cell_force'(Cell) end.

%% The array of a term that is a cell. No other fun has such a tuple as its only free variable.
-spec '$cell_slots'(term()) -> atomics:atomics_ref() | none.
'$cell_slots'(Term) ->
    case is_function(Term, 1) andalso erlang:fun_info(Term, env) of
        {env, [{'$cell', Slots, _, _}]} -> Slots;
        _ -> none
    end.

%% The second slot holds the cell's number, which is its key in the dictionary. A cell that is
%% computed again has a new tail, but that gets the number of the old one: see '$cell_number_tail'.
%% The array of a cell from another node can be neither read nor written, and is the key itself.
-spec '$cell_key'(atomics:atomics_ref()) -> term().
'$cell_key'(Slots) ->
    try
        case atomics:get(Slots, 2) of
            0 ->
                First = erlang:unique_integer([positive]) bsl 20,
                atomics:put(Slots, 2, First),
                {'$cell', First};
            Number ->
                {'$cell', Number}
        end
    catch
        _:_ -> Slots
    end.

%% A cell in the last field of a value takes the next number, unless it has one. So cells with one
%% number have one value, and those who hold different copies of a suffix still share it. A run
%% of numbers ends before the next multiple of 2^20, where another starts.
-spec '$cell_number_tail'(term(), term()) -> term().
'$cell_number_tail'({_, Number}, Value) when
    tuple_size(Value) > 0, (Number + 1) band 16#FFFFF > 0
->
    case '$cell_slots'(element(tuple_size(Value), Value)) of
        none ->
            ok;
        Slots ->
            try
                atomics:compare_exchange(Slots, 2, 0, Number + 1)
            catch
                _:_ -> ok
            end
    end;
'$cell_number_tail'(_, _) ->
    ok.

-spec '$cell_force'(tuple()) -> term().
'$cell_force'({_, Slots, _, _} = Cell) ->
    Key = '$cell_key'(Slots),
    case get(Key) of
        {Value} ->
            Value;
        {Value, Time} ->
            put(Key, {Value}),
            '$cell_used'(Time),
            Value;
        _ ->
            '$cell_compute'(Key, Cell)
    end.

-spec '$cell_compute'(term(), tuple()) -> term().
'$cell_compute'(Key, {_, Slots, _, Inherited} = Cell) ->
    Term = '$cell_term'(Slots, Inherited),
    Value =
        case get('$coq_term') of
            Term ->
                '$cell_run'(Cell);
            Outer ->
                put('$coq_term', Term),
                Result = '$cell_run'(Cell),
                put('$coq_term', Outer),
                Result
        end,
    _ = '$cell_number_tail'(Key, Value),
    '$cell_store'(Key, Slots, Value, Term),
    Value.

-spec '$cell_run'(tuple()) -> term().
'$cell_run'({_, _, {Knot}, _} = Cell) -> Knot('$cell_of'(Cell));
'$cell_run'({_, _, Thunk, _}) -> Thunk('$force').

%% A cell keeps its thunk, and so all that it was computed from. In place of one that is in the
%% table, this gives a fun that holds only the value. Any other term stays as it is.
-spec '$settled'(term()) -> term().
'$settled'(Term) ->
    Slots = '$cell_slots'(Term),
    case Slots =/= none andalso get('$cell_key'(Slots)) =/= undefined of
        true ->
            Value = Term('$force'),
            fun(_) -> Value end;
        false ->
            Term
    end.

%% A cell or a knot that must not be computed twice in one process. It is never dropped.
-spec '$lasting_cell'(fun((term()) -> term())) -> fun((term()) -> term()).
'$lasting_cell'(Thunk) -> '$lasting_cell_of'(make_ref(), Thunk).

-spec '$lasting_cell_of'(reference(), fun((term()) -> term())) -> fun((term()) -> term()).
'$lasting_cell_of'(Key, Thunk) ->
    fun(_) ->
        case get(Key) of
            {Value} ->
                Value;
            _ ->
                Value = Thunk('$lasting_cell_of'(Key, Thunk)),
                put(Key, {Value}),
                Value
        end
    end.

%% The table is {Now, Least, Leases, Count, Limit}. Least is the shortest lease, and each of the
%% Count Leases is {Key, Slots, Lease, End}. They are swept when there are Limit. Each table counts
%% time from its own multiple of 2^36, so the times of another table are not taken for its own.
-spec '$cell_table'() -> tuple().
'$cell_table'() ->
    case get('$coq_cells') of
        undefined ->
            Epoch = erlang:unique_integer([positive]) rem 4194303 + 1,
            Table = {Epoch bsl 36, 12, [], 0, 18},
            put('$coq_cells', Table),
            Table;
        Table ->
            Table
    end.

%% Many cells that are computed again show that much is in use at once, so each multiplies Least.
-spec '$cell_term'(atomics:atomics_ref(), term()) -> {integer(), integer()} | undefined.
'$cell_term'(Slots, Inherited) ->
    {Now, Least, _, _, _} = Table = '$cell_table'(),
    Before =
        try
            atomics:get(Slots, 1)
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

-spec '$cell_keep'(term(), atomics:atomics_ref(), term(), integer()) -> ok.
'$cell_keep'(Key, Slots, Value, Now) ->
    put(Key, {Value, Now}),
    try
        atomics:put(Slots, 1, Now)
    catch
        _:_ -> ok
    end.

-spec '$cell_store'(term(), atomics:atomics_ref(), term(), {integer(), integer()} | undefined) ->
    term().
'$cell_store'(Key, Slots, Value, Term) ->
    {Now, Least, Leases, Count, Limit} = '$cell_table'(),
    Lease =
        case Term of
            {Long, _} when Least < Long -> Long;
            _ -> Least
        end,
    '$cell_keep'(Key, Slots, Value, Now),
    Own = {Key, Slots, Lease, Now + Lease},
    Table =
        case Count < Limit of
            true ->
                {Now + 1, Least, [Own | Leases], Count + 1, Limit};
            false ->
                {Kept, Running} = '$cell_sweep'(Leases, Now, [Own], 1),
                Left = length(Kept),
                {Now + 1, Least, Kept, Left, Left + Running div 2}
        end,
    put('$coq_cells', Table).

%% Also counts the leases that still run, which pay for the next sweep. Those that are renewed must
%% not put it off, or a table of cells that are each used twice and then dead would grow for ever.
-spec '$cell_sweep'([tuple()], integer(), [tuple()], integer()) -> {[tuple()], integer()}.
'$cell_sweep'([{_, _, _, End} = Lease | Rest], Now, Kept, Running) when Now < End ->
    '$cell_sweep'(Rest, Now, [Lease | Kept], Running + 1);
'$cell_sweep'([{Key, Slots, Lease, _} | Rest], Now, Kept, Running) ->
    case erase(Key) of
        {Value} ->
            '$cell_keep'(Key, Slots, Value, Now),
            '$cell_sweep'(Rest, Now, [{Key, Slots, Lease, Now + Lease} | Kept], Running);
        _ ->
            '$cell_sweep'(Rest, Now, Kept, Running)
    end;
'$cell_sweep'([], _, Kept, Running) ->
    {Kept, Running}.

%% Runs an export. A small table stays for the next call, and one that has grown is dropped. A call
%% within another leaves that to the outer one, and so can end in a tail call.
-spec '$cell_scope'(fun((term()) -> Result)) -> Result.
'$cell_scope'(Export) ->
    case put('$coq_scope', true) of
        true ->
            Export('__');
        _ ->
            try
                Export('__')
            after
                '$cell_release'()
            end
    end.

-spec '$cell_release'() -> ok.
'$cell_release'() ->
    erase('$coq_scope'),
    case get('$coq_cells') of
        {_, _, Leases, Count, _} when Count > 128 ->
            erase('$coq_cells'),
            erase('$coq_term'),
            lists:foreach(fun({Key, _, _, _}) -> erase(Key) end, Leases);
        _ ->
            ok
    end.
