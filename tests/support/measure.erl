%% What the `check` comment of a case in testdata/faults may use. Costs are counted, never timed.
-module(measure).
-export([main/0, work/1, heap/1, live/1, raises/1]).

%% Evaluates the Erlang expressions after -extra, with Work, Heap, Live and Raises bound.
main() ->
    [Text] = init:get_plain_arguments(),
    {ok, Tokens, _} = erl_scan:string(Text ++ "."),
    {ok, Expressions} = erl_parse:parse_exprs(Tokens),
    Bindings = #{
        'Work' => fun work/1, 'Heap' => fun heap/1, 'Live' => fun live/1, 'Raises' => fun raises/1
    },
    try erl_eval:exprs(Expressions, Bindings) of
        _ -> halt(0)
    catch
        Class:Reason ->
            io:format("~0P~n", [{Class, Reason}, 30]),
            halt(1)
    end.

%% The reductions of Fun() in a new process.
work(Fun) -> alone(Fun, []).

%% The largest heap of Fun() in a new process, in words.
heap(Fun) ->
    largest(Fun, fun(_, Words) -> Words(heap_block_size) + Words(old_heap_block_size) end).

%% The most words that survive a collection. The VM lets dead big numbers pile up between those.
live(Fun) ->
    largest(Fun, fun
        (Event, Words) when Event =:= gc_minor_end; Event =:= gc_major_end ->
            Words(heap_size) + Words(old_heap_size);
        (_, _) ->
            0
    end).

largest(Fun, Size) ->
    alone(Fun, [garbage_collection]),
    Delivered = erlang:trace_delivered(all),
    receive
        {trace_delivered, _, Delivered} -> largest_traced(Size, 0)
    end.

raises(Fun) ->
    try Fun() of
        _ -> false
    catch
        _:_ -> true
    end.

%% The module under test is loaded first, since that takes work and space too.
alone(Fun, TraceFlags) ->
    code:ensure_loaded(m),
    Run = fun() ->
        receive
            go -> Fun()
        end,
        erlang:garbage_collect(),
        exit({done, element(2, process_info(self(), reductions))})
    end,
    Limit = {max_heap_size, #{size => 1 bsl 28, error_logger => false}},
    {Pid, Monitor} = spawn_opt(Run, [monitor, Limit]),
    erlang:trace(Pid, true, TraceFlags),
    Pid ! go,
    receive
        {'DOWN', Monitor, _, _, Why} ->
            {done, Reductions} = Why,
            Reductions
    end.

largest_traced(Size, Most) ->
    receive
        {trace, _, Event, Info} ->
            Words = fun(Key) -> proplists:get_value(Key, Info) end,
            largest_traced(Size, max(Most, Size(Event, Words)))
    after 0 -> Most
    end.
