%% Times generated modules against their twins, checks every answer, and prints the ratios.
%%
%% The two take turns, each run in a new process with default options, and the best run of each
%% counts. The clock is the CPU time of the whole VM, garbage collection and system time included,
%% so other work on the machine disturbs it far less than it does the wall clock.
-module(race).
-export([main/0, best/3, geometric_mean/1]).

%% The modules of one race get no further run once they have taken this long.
-define(PATIENCE_MS, 10_000).

-type answer() :: {Size :: integer(), [integer()]}.
-type runner() :: {module(), Function :: atom(), plain | native}.

-record(pair, {group :: string(),
               module :: module(),
               twin :: module(),
               answers :: file:filename()}).

%% Arguments: RUNS CHART, then the four fields of each pair. CHART may be empty.
-spec main() -> no_return().
main() ->
    [Runs, Chart | Fields] = init:get_plain_arguments(),
    io:format("~-20s~10s~12s~12s~8s~n",
              ["OTP " ++ erlang:system_info(otp_release), "size", "ours ms", "twin ms", "ratio"]),
    Pairs = pairs(Fields),
    Groups = lists:uniq([Group || #pair{group = Group} <- Pairs]),
    Ratios = [group(Group, [Pair || Pair <- Pairs, Pair#pair.group =:= Group], list_to_integer(Runs))
              || Group <- Groups],
    ok = case Chart of
             "" -> ok;
             _ -> file:write_file(Chart, chart:svg(lists:append(Ratios)))
         end,
    halt().

-spec pairs([string()]) -> [#pair{}].
pairs([]) ->
    [];
pairs([Group, Module, Twin, Answers | Rest]) ->
    [#pair{group = Group, module = list_to_atom(Module), twin = list_to_atom(Twin),
           answers = Answers}
     | pairs(Rest)].

%% Pairs of the group "" have nothing in common, and so no mean.
-spec group(string(), [#pair{}], pos_integer()) -> [{module(), float()}].
group("", Pairs, Runs) ->
    [{Pair#pair.module, ratio(Pair, Runs)} || Pair <- Pairs];
group(Name, Pairs, Runs) ->
    Ratios = group("", Pairs, Runs),
    Mean = geometric_mean([Ratio || {_, Ratio} <- Ratios]),
    io:format("~-54s~8.2f~n~n",
              [io_lib:format("geometric mean of ~w (~s)", [length(Ratios), Name]), Mean]),
    Ratios.

-spec geometric_mean([float(), ...]) -> float().
geometric_mean(Ratios) ->
    math:exp(lists:sum([math:log(Ratio) || Ratio <- Ratios]) / length(Ratios)).

-spec ratio(#pair{}, pos_integer()) -> float().
ratio(#pair{module = Module, twin = Twin, answers = File}, Runs) ->
    {ok, [{Size, _} = Answer]} = file:consult(File),
    [Ours, Twins] = best([{Module, run, native}, {Twin, run, native}], Answer, Runs),
    io:format("~-20w~10w~12.2f~12.2f~8.2f~n", [Module, Size, Ours, Twins, Ours / Twins]),
    Ours / Twins.

%% The least time of each, in milliseconds.
-spec best([runner()], answer(), pos_integer()) -> [float()].
best(Runners, Answer, Runs) ->
    ok = code:ensure_modules_loaded([Module || {Module, _, _} <- Runners]),
    Turn = fun() -> [time(Runner, Answer) || Runner <- Runners] end,
    [First | Later] = turns(Turn, Runs, ?PATIENCE_MS),
    lists:foldl(fun(Times, Least) -> lists:zipwith(fun min/2, Times, Least) end, First, Later).

-spec turns(fun(() -> [float()]), non_neg_integer(), number()) -> [[float()]].
turns(_, Runs, Patience) when Runs =:= 0; Patience < 0 ->
    [];
turns(Turn, Runs, Patience) ->
    Times = Turn(),
    [Times | turns(Turn, Runs - 1, Patience - lists:sum(Times))].

-spec time(runner(), answer()) -> float().
time({Module, Function, Values}, {Size, Expected}) ->
    Input = answers:encode(Values, Size),
    Parent = self(),
    Threads = filelib:wildcard("/proc/self/task/*/schedstat"),
    Start = cpu_ms(Threads),
    {Pid, Monitor} = spawn_monitor(fun() -> Parent ! {self(), Module:Function(Input)} end),
    normal = receive {'DOWN', Monitor, process, Pid, Reason} -> Reason end,
    Elapsed = cpu_ms(Threads) - Start,
    case receive {Pid, Result} -> [answers:decode(Values, Z) || Z <- Result] end of
        Expected -> Elapsed;
        Wrong -> error({wrong_answer, Module, Wrong, {expected, Expected}})
    end.

%% Linux gives each thread's time on a CPU, in nanoseconds, as the first number of its schedstat.
-spec cpu_ms([file:filename()]) -> float().
cpu_ms(Threads) ->
    lists:sum([Nanoseconds
               || File <- Threads,
                  {ok, Line} <- [file:read_file(File)],
                  {Nanoseconds, _} <- [string:to_integer(Line)]]) / 1.0e6.
