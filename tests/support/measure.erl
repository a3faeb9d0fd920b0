%% What the `check` comment of a case in testdata/faults may use. Costs are counted, never timed.
-module(measure).
-export([main/0, work/1, heap/1, raises/1]).

%% Evaluates the Erlang expressions after -extra, with Work, Heap and Raises bound.
main() ->
    [Text] = init:get_plain_arguments(),
    {ok, Tokens, _} = erl_scan:string(Text ++ "."),
    {ok, Expressions} = erl_parse:parse_exprs(Tokens),
    Bindings = #{'Work' => fun work/1, 'Heap' => fun heap/1, 'Raises' => fun raises/1},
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
    alone(Fun, [garbage_collection]),
    Delivered = erlang:trace_delivered(all),
    receive
        {trace_delivered, _, Delivered} -> largest_heap(0)
    end.

raises(Fun) ->
    try Fun() of
        _ -> false
    catch
        _:_ -> true
    end.

alone(Fun, TraceFlags) ->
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

largest_heap(Most) ->
    receive
        {trace, _, _, Info} ->
            Sizes = [proplists:get_value(K, Info) || K <- [heap_block_size, old_heap_block_size]],
            largest_heap(max(Most, lists:sum(Sizes)))
    after 0 -> Most
    end.
