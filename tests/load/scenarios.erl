%% What a busy node does to a generated module. The folders 1 to 4 hold versions of `subject`,
%% and 2 holds it under the name `other` too. A scenario fails by raising.
-module(scenarios).
-export([run/1, computed/1]).
-export([crowd/0, nested/0, killed/0, raises/0, mailbox/0, reloaded/0, purged/0, neighbours/0,
         side_by_side/0, many_versions/0, tower/0, shared/0, shared_over_stored/0, captured/0,
         stream/0]).

-define(CROWD, 1000).

run(Scenario) ->
    register(observer, spawn_link(fun() -> observe([]) end)),
    load(1, subject),
    ?MODULE:Scenario(),
    ok.

%%% Scenarios

crowd() ->
    Before = processes(),
    Crowd = start_crowd(fun subject:constant/0),
    hold(Crowd) ! continue,
    [1] = results(Crowd),
    [1] = computations(),
    until(fun() -> processes() -- Before =:= [] end).

%% One constant needs another, and the crowd comes at both.
nested() ->
    Outer = start_crowd(fun subject:dependent/0),
    Inner = start_crowd(fun subject:constant/0),
    hold(Inner) ! continue,
    hold([]) ! continue,
    {[{'Pair', 1, 1}], [1]} = {results(Outer), results(Inner)},
    [1, 1] = computations().

killed() -> interrupted(fun(Pid) -> exit(Pid, kill) end, killed).

raises() -> interrupted(fun(Pid) -> Pid ! raise end, {throw, interrupted}).

%% The first computation fails, in its own process only. Then exactly one more takes place.
interrupted(Interrupt, Result) ->
    Crowd = start_crowd(fun subject:constant/0),
    Victim = hold(Crowd),
    Interrupt(Victim),
    [Result] = results([Victim]),
    hold(Crowd -- [Victim]) ! continue,
    [1] = results(Crowd -- [Victim]),
    [1, 1] = computations().

%% The caller's own messages stay as they were, even those that look like the cache's.
mailbox() ->
    Messages = [{self(), locked}, {'DOWN', make_ref(), process, self(), normal}],
    [self() ! Message || Message <- Messages],
    1 = subject:constant(),
    {messages, Messages} = process_info(self(), messages).

reloaded() ->
    {1, 4} = {subject:constant(), subject:use_closures(2)},
    load(2, subject),
    {2, 6} = {subject:constant(), subject:use_closures(2)},
    load(1, subject),
    {1, 4} = {subject:constant(), subject:use_closures(2)}.

%% The stored closures outlive the code that made them.
purged() ->
    4 = subject:use_closures(2),
    true = code:delete(subject),
    load(1, subject),
    4 = subject:use_closures(2),
    load(2, subject),
    load(1, subject),
    code:purge(subject),
    4 = subject:use_closures(2).

%% A closure keeps running the old code, which needs a constant of its own.
side_by_side() ->
    {'Pair', Old, _} = subject:reader(),
    load(2, subject),
    [{1, 2} = {Old(0), subject:constant()} || _ <- lists:seq(1, 5)],
    [1, 2] = lists:sort(computations()).

%% What purged versions stored is freed, and a version that comes back computes it again.
many_versions() ->
    Use = fun(Version) ->
        load(Version, subject),
        Version = subject:constant(),
        maps:get(count, persistent_term:info())
    end,
    [First | Later] = [Use(Version) || Version <- [1, 2, 3, 4, 1, 2, 3, 4]],
    [Both] = lists:usort(Later),
    Both = First + 2.

neighbours() ->
    load(2, other),
    [{1, 2} = {subject:constant(), other:constant()} || _ <- [first, again]],
    [1, 2] = lists:sort(computations()).

%% As a tree, each of these would take 2^60 words.
tower() ->
    [subject:(list_to_atom("tower" ++ integer_to_list(Floor)))() || Floor <- lists:seq(0, 20)],
    is_kept(fun subject:tower60/0),
    [1] = computations().

shared() ->
    is_kept(fun subject:shared/0),
    [1] = computations().

shared_over_stored() ->
    subject:tower0(),
    is_kept(fun subject:shared_over_stored/0),
    [1, 1] = computations().

captured() ->
    is_kept(fun() -> (element(2, subject:captured()))(0) end).

is_kept(Constant) ->
    Height = fun Height({'Node', Left, _}) -> 1 + Height(Left); Height({'Leaf', 1}) -> 0 end,
    Use = fun() -> {Height(Constant()), erts_debug:same(Constant(), Constant())} end,
    {60, true} = Use(),
    {Pid, _} = spawn_monitor(fun() -> exit(Use()) end),
    [{60, true}] = results([Pid]),
    true = maps:get(memory, persistent_term:info()) < 50000000.

stream() ->
    Run = fun() -> exit(subject:nth_odd(1000000)) end,
    {Pid, _} = spawn_opt(Run, [monitor, {max_heap_size, 20000}]),
    [2000001] = results([Pid]).

%%% Watching computations

load(Version, Module) ->
    code:purge(Module),
    {module, Module} = code:load_abs(lists:concat([Version, "/", Module])).

%% Called by the module under test. A member of a crowd waits here until it is told what to do.
computed(Version) ->
    observer ! {computed, Version},
    case get(leader) of
        undefined -> Version;
        Leader ->
            Leader ! {computing, self()},
            receive
                continue -> Version;
                raise -> throw(interrupted)
            end
    end.

observe(Seen) ->
    receive
        {computed, Version} -> observe([Version | Seen]);
        {report, Pid} -> Pid ! {seen, Seen}, observe(Seen)
    end.

computations() ->
    observer ! {report, self()},
    receive {seen, Seen} -> Seen end.

%% Each member ends with its result, having checked that it is left no message, link or monitor.
start_crowd(Use) ->
    Leader = self(),
    Member = fun() ->
        put(leader, Leader),
        process_flag(trap_exit, true),
        Result = try Use() catch Class:Reason -> {Class, Reason} end,
        until(fun() -> process_info(self(), monitored_by) =:= {monitored_by, [Leader]} end),
        [{messages, []}, {links, []}, {monitors, []}] = process_info(self(), [messages, links, monitors]),
        exit(Result)
    end,
    [element(1, spawn_monitor(Member)) || _ <- lists:seq(1, ?CROWD)].

%% Gives the process that is computing, once these others are all waiting.
hold(Crowd) ->
    receive
        {computing, Pid} ->
            until(fun() -> lists:all(fun(P) -> process_info(P, status) =:= {status, waiting} end, Crowd) end),
            Pid
    end.

%% The distinct results. A computation that nobody lets continue shows here as a wait without end.
results(Pids) ->
    lists:usort([receive {'DOWN', _, _, Pid, Result} -> Result end || Pid <- Pids]).

until(Holds) -> Holds() orelse begin timer:sleep(1), until(Holds) end.
