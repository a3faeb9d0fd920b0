%% Runs batches of generated programs, and cuts each failure down to the exports that show it.
-module(search).
-export([main/1]).
-include("generator.hrl").

%% A rare seed gives a term of exponential size, whose dump does not fit in memory.
-define(LARGEST_SOURCE, 5_000_000).

main([Folder, First, Count]) ->
    Totals = seeds(list_to_integer(First), list_to_integer(Count), Folder, #{}),
    io:format("~s~n", [lists:join(", ", [io_lib:format("~w ~s", [maps:get(Key, Totals, 0), Key])
                                         || Key <- [programs, native, plain, json, scheme, json_native, scheme_native,
                                                    calls, spoiled, refusals, failures]])]),
    halt(min(1, maps:get(failures, Totals, 0))).

seeds(_, Left, _, Totals) when Left =< 0 -> Totals;
seeds(Seed, Left, Folder, Totals) ->
    erase(),
    {Programs, World} = coq_programs:batch(Seed),
    case iolist_size(routes:source(lists:append(Programs), World, real)) of
        Bytes when Bytes > ?LARGEST_SOURCE ->
            io:format("seed ~w is left out, as it gives ~w bytes of Coq~n", [Seed, Bytes]),
            seeds(Seed + 1, Left, Folder, Totals);
        _ ->
            Counts = [{programs, length(Programs)} | batch(Seed, Programs, World, Folder)],
            Add = fun({Key, N}, Sums) -> maps:update_with(Key, fun(Sum) -> Sum + N end, N, Sums) end,
            seeds(Seed + 1, Left - length(Programs), Folder, lists:foldl(Add, Totals, Counts))
    end.

%% Gives what to add to the totals. A route counts the programs only if it built them all together.
batch(Seed, Programs, World, Folder) ->
    All = lists:append(Programs),
    Tested = [Item || #item{calls = [_ | _]} = Item <- All],
    Routes = [Route || Route <- routes:possible(World),
                       lists:member(atom_to_list(Route), string:lexemes(os:getenv("ROUTES"), " ,"))],
    try
        Expected = maps:from_list(lists:zip(calls(Tested), routes:expected(needed(Tested, All), World))),
        Batch = #{seed => Seed, items => All, world => World, expected => Expected, folder => Folder,
                  reduce => os:getenv("REDUCE") /= "0"},
        Results = attempt(Tested, Routes, Batch),
        lists:append([[{Route, length(Programs)} || not lists:keymember(none, 2, Faults)]
                      ++ settle(Route, Tested, Faults, Batch)
                      || {Route, Faults} <- Results])
    catch throw:{coq, File, Output} ->
        Saved = filename:join(Folder, lists:concat(["Seed", Seed, File])),
        {ok, _} = file:copy(File, Saved),
        io:format("seed ~w: Coq rejects ~s~n~s~n", [Seed, Saved, string:slice(Output, 0, 1500)]),
        [{failures, 1}]
    end.

calls(Items) -> lists:append([Calls || #item{calls = Calls} <- Items]).

%% These items and those that they mention, in their order.
needed(Wanted, All) ->
    Keep = fun(#item{name = Name, text = Text, calls = Calls} = Item, {Names, Kept}) ->
                   case lists:member(Name, Names) of
                       false -> {Names, Kept};
                       true ->
                           Mentions = io_lib:format("~s~s ~w", [source:render(Text, real), Name, Calls]),
                           {match, Found} = re:run(Mentions, "[Me]_[0-9]+", [global, {capture, first, list}]),
                           Checked = Item#item{calls = [Call || lists:member(Item, Wanted), Call <- Calls]},
                           {lists:usort([list_to_atom(N) || [N] <- Found] ++ Names), [Checked | Kept]}
                   end
           end,
    element(2, lists:foldr(Keep, {[Name || #item{name = Name} <- Wanted], []}, All)).

%%% Comparing

%% [{Route, Faults}]. A fault is {Kind, Item, Description}, with `none` for the item if nothing was built.
attempt(Tested, Routes, #{items := All, world := World} = Batch) ->
    Items = needed(Tested, All),
    routes:prepare(Items, World, Routes),
    [{Route, case routes:build(Route, Items, World) of
                 {ok, #{module := Module} = Target} ->
                     Faults = [{Kind, Item, Description} || Item <- Tested, Call <- Item#item.calls,
                                                            {Kind, Description} <- compare(Call, Target, Batch)],
                     code:delete(Module),
                     code:purge(Module),
                     Faults;
                 {Kind, Message} -> [{Kind, none, Message}]
             end} || Route <- Routes].

compare(#call{arguments = Samples} = Call, Target, #{expected := Answers, world := World}) ->
    Expected = {ok, maps:get(Call, Answers)},
    case border:outcome(Call, Samples, Target) of
        Expected -> [{junk, describe(Call, Spoiled, Target, Expected, Outcome)}
                     || Spoiled <- spoiled(Call, World), Outcome <- [border:outcome(Call, Spoiled, Target)],
                        not harmless(Outcome, Expected)];
        Outcome -> [{wrong, describe(Call, Samples, Target, Expected, Outcome)}]
    end.

%% A process may send junk on without looking at it, and then not receive it.
spoiled(#call{spoiled = Spoiled}, World) -> [Samples || not coq_types:has(processes, World), Samples <- Spoiled].

%% Junk may raise an error or be handed back. Otherwise it was not looked at, and so the answer is
%% the one for the value that it replaced.
harmless({raised, _}, _) -> true;
harmless({malformed, Term, _}, _) -> lists:member(Term, samples:junk());
harmless(Outcome, Expected) -> Outcome == Expected.

describe(#call{export = Export}, Samples, Target, {ok, Expected}, Outcome) ->
    Arguments = try border:arguments(Samples, Target) catch _:Reason -> Reason end,
    io_lib:format("~s applied to ~0p~nCoq:    ~0p~nErlang: ~0p", [Export, Arguments, Expected, Outcome]).

%%% Cutting down

%% Reports the faults, and gives what to add to the totals. After a refusal, it tries the other exports.
settle(Route, Tested, [{Kind, none, _} = Fault], #{reduce := false} = Batch) ->
    report(Route, Tested, Fault, Batch),
    [{case Kind of refused -> refusals; failed -> failures end, 1}];
settle(Route, Tested, [{Kind, none, _} = Fault], Batch) ->
    {Culprits, Smallest} = reduce(Route, [], Tested, Fault, Batch),
    report(Route, Culprits, Smallest, Batch),
    Rest = Tested -- Culprits,
    case Kind of
        refused -> [{refusals, 1} | [Count || Rest /= [], {_, Faults} <- attempt(Rest, [Route], Batch),
                                     Count <- settle(Route, Rest, Faults, Batch)]];
        failed -> [{failures, 1}]
    end;
settle(Route, Tested, Faults, #{world := World} = Batch) ->
    %% Cutting down is slow, so it is done for one fault of each kind; otherwise each export is reported.
    Key = case Batch of #{reduce := true} -> 1; _ -> 2 end,
    [begin
         {Culprits, Smallest} = reduce(Route, [Item], Tested -- [Item], Fault, Batch),
         report(Route, Culprits, Smallest, Batch)
     end || {_, Item, _} = Fault <- lists:ukeysort(Key, Faults)],
    [{calls, length(calls(Tested))}, {spoiled, lists:sum([length(spoiled(Call, World)) || Call <- calls(Tested)])},
     {failures, length(lists:usort([Item || {_, Item, _} <- Faults]))}].

%% Keeps the Fixed items, and as few of the Others as halving allows.
reduce(_, Fixed, _, Fault, #{reduce := false}) -> {Fixed, Fault};
reduce(Route, Fixed, Others, {Kind, Item, _} = Fault, Batch) ->
    {Front, Back} = lists:split(length(Others) div 2, Others),
    Smaller = [Part || Part <- lists:uniq([[], Front, Back]), Part /= Others, Fixed ++ Part /= []],
    Again = fun Again([]) -> {Fixed ++ Others, Fault};
                Again([Part | Parts]) ->
                    [{_, Faults}] = attempt(Fixed ++ Part, [Route], Batch),
                    case [F || {K, I, _} = F <- Faults, K == Kind, I == Item] of
                        [] -> Again(Parts);
                        [Same | _] -> reduce(Route, Fixed, Part, Same, Batch)
                    end
            end,
    Again(Smaller).

report(Route, Culprits, {Kind, _, Description}, #{seed := Seed, items := All, world := World, folder := Folder}) ->
    Items = needed(Culprits, All),
    [#item{name = Name} | _] = Culprits,
    File = filename:join(Folder, lists:concat(["Seed", Seed, "_", Route, "_", Kind, "_", Name, ".v"])),
    Roots = [[" ", atom_to_list(Root)] || #item{roots = Roots} <- Items, Root <- Roots],
    ok = file:write_file(File, [routes:source(Items, World, real), "(* roots:", Roots, "\n", Description, " *)\n"]),
    io:format("seed ~w, ~s, ~s: ~s~n~s~n", [Seed, Route, Kind, File, string:slice(Description, 0, 1000)]).
