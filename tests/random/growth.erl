%% The cost oracle. It runs each sized program at two sizes, in OCaml, at -O0 and optimised, and
%% requires the same answers, and that neither time nor space grows faster from one to the next.
-module(growth).
-export([fault/3]).

%% Over a hundred times the calls that meter.ml allows, so a run that gets here has grown faster.
-define(MOST_REDUCTIONS, 50000000).
-define(MOST_WORDS, 30000000).

-record(cost, {size, answer, time, space}).

%% Gives `none` or {Kind, Detail}, as compare:fault/3 does.
fault(Source, Calls, Folder) ->
    Programs = [{Name, [#cost{size = N, answer = A, time = T, space = S} || {N, A, T, S} <- Rows]}
                || {Name, [_, _] = Rows} <- ocaml:costs(Source, [Name || {Name, size} <- Calls], Folder)],
    try
        [{Plain, PlainBytes}, {Optimised, Bytes}] =
            [costs(Level, Source, Calls, Programs, Folder) || Level <- ["-O0", "-O1"]],
        Bytes < 4 * PlainBytes + 40000 orelse throw({code_size, {PlainBytes, Bytes}}),
        [begin
             Name = element(1, Program),
             judge({"-O1", "-O0"}, Name, After, Before, {1, 1}),
             judge({"-O1", ocaml}, Name, After, element(2, Program), rates(Name, 10)),
             judge({"-O0", ocaml}, Name, Before, element(2, Program), plain_rates(Name))
         end || {Program, Before, After} <- lists:zip3(Programs, Plain, Optimised)],
        none
    catch
        throw:Fault -> Fault
    end.

costs(Level, Source, Calls, Programs, Folder) ->
    Bytes = compare:load(Level, Source, Calls, Folder),
    {[[measure(Name, Size) || #cost{size = Size} <- Costs] || {Name, Costs} <- Programs], Bytes}.

%% The rates are what a unit of the reference's time and space is worth here. A call in OCaml stands
%% for several reductions.
judge(Pair, Name, [Small, Large] = Costs, [Less, More] = Reference, {Time, Space}) ->
    Faults =
        [{time, grows_faster(Small#cost.time, Large#cost.time, Time * Less#cost.time, Time * More#cost.time)},
         {space, grows_faster(Small#cost.space, Large#cost.space, Space * Less#cost.space, Space * More#cost.space)},
         {answer, lists:any(fun({A, B}) -> differ(A#cost.answer, B#cost.answer) end, lists:zip(Costs, Reference))}],
    [throw({{Pair, What}, #{export => Name, costs => Costs, reference => Reference}})
     || {What, true} <- Faults].

%% A memoised cell is several times as large as OCaml's, stays for several times as long as it is
%% needed, and may be computed twice. sized.erl names the programs that have streams.
rates(Name, Time) ->
    case lists:prefix("lazy", atom_to_list(Name)) of
        true -> {2 * Time, 64};
        false -> {Time, 4}
    end.

%% -O0 remembers even the cells that are forced once, so the space of its streams is not judged.
plain_rates(Name) ->
    case rates(Name, 30) of
        {Time, 4} -> {Time, 4};
        {Time, _} -> {Time, ?MOST_WORDS}
    end.

%% The sizes differ fourfold, and so does the growth of one power of the size from that of the next.
%% The constants allow for what a run costs at any size, and for the samples that miss a peak.
grows_faster(Small, Large, Less, More) ->
    Large > 4 * More + 10000 andalso (Large >= ?MOST_WORDS orelse Large * (Less + 1) > 2 * More * Small).

differ(A, B) -> A =/= B andalso A =/= stopped andalso B =/= stopped.

%% Time is reductions. Space is the most words that a collection leaves, stack included. The heap starts
%% small enough for collections to show the growth, and large enough for them to be few.
measure(Name, Size) ->
    Run = fun() ->
        receive go -> ok end,
        Answer = subject:Name(Size),
        exit({done, Answer, element(2, process_info(self(), reductions))})
    end,
    Heap = 200 + 2 * Size,
    Limit = #{size => ?MOST_WORDS, error_logger => false},
    {Pid, _} = spawn_opt(Run, [monitor, {fullsweep_after, 0}, {min_heap_size, Heap}, {max_heap_size, Limit}]),
    erlang:trace(Pid, true, [garbage_collection]),
    Pid ! go,
    watch(Pid, #cost{size = Size, answer = stopped, time = 0, space = Heap}).

watch(Pid, #cost{space = Space} = Cost) ->
    receive
        {trace, Pid, gc_major_end, Info} ->
            Live = proplists:get_value(heap_size, Info) + proplists:get_value(stack_size, Info),
            watch(Pid, stop_if_spent(Pid, Cost#cost{space = max(Space, Live)}));
        {trace, Pid, gc_max_heap_size, _} -> watch(Pid, Cost#cost{space = ?MOST_WORDS});
        {trace, Pid, _, _} -> watch(Pid, Cost);
        {'DOWN', _, _, Pid, {done, Answer, Time}} -> Cost#cost{answer = Answer, time = Time};
        {'DOWN', _, _, Pid, killed} -> Cost;
        {'DOWN', _, _, Pid, Raised} -> Cost#cost{answer = Raised}
    after 10 ->
        watch(Pid, stop_if_spent(Pid, Cost))
    end.

stop_if_spent(Pid, Cost) ->
    case process_info(Pid, reductions) of
        {_, Time} when Time > ?MOST_REDUCTIONS -> exit(Pid, kill), Cost#cost{time = ?MOST_REDUCTIONS};
        {_, Time} -> Cost#cost{time = Time};
        undefined -> Cost
    end.
