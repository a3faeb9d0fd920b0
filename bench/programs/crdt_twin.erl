%% Replicas of a shopping cart, a CRDT of nested orddicts, that edit and gossip.
-module(crdt_twin).
-export([run/1]).

-record(replica, {id, state = [], merges = 0}).

run(N) ->
    Cluster = simulate(N, N + 12345, [#replica{id = I} || I <- lists:seq(0, 4)]),
    Cart = lists:foldl(fun(R, Joined) -> join(Joined, R#replica.state) end, [], Cluster),
    [R#replica.merges || R <- Cluster]
        ++ [total(Added) - total(Removed) || {_, {Added, Removed}} <- Cart].

total(Counts) -> lists:sum([Count || {_, Count} <- Counts]).

simulate(0, _, Cluster) -> Cluster;
simulate(Steps, Seed, Cluster) ->
    Event = choose(Seed, Cluster),
    Target = Seed rem 5,
    simulate(Steps - 1, Seed * 48271 rem 2147483647,
             [case R of #replica{id = Target} -> step(Event, R); _ -> R end || R <- Cluster]).

choose(Seed, Cluster) ->
    case Seed div 5 rem 8 of
        Kind when Kind < 4 -> {add, Seed div 40 rem 12};
        Kind when Kind < 6 -> {remove, Seed div 40 rem 12};
        _ -> {merge, (lists:nth(Seed div 40 rem 5 + 1, Cluster))#replica.state}
    end.

step({add, Item}, #replica{id = Id, state = Cart} = R) ->
    Add = fun({Added, Removed}) -> {orddict:update_counter(Id, 1, Added), Removed} end,
    R#replica{state = orddict:update(Item, Add, {[{Id, 1}], []}, Cart)};
step({remove, Item}, #replica{id = Id, state = Cart} = R) ->
    Remove = fun({Added, Removed}) -> {Added, orddict:update_counter(Id, 1, Removed)} end,
    R#replica{state = orddict:update(Item, Remove, {[], [{Id, 1}]}, Cart)};
step({merge, Other}, #replica{state = Cart, merges = Merges} = R) ->
    R#replica{state = join(Cart, Other), merges = Merges + 1}.

join(A, B) ->
    orddict:merge(fun(_, {Added1, Removed1}, {Added2, Removed2}) ->
                          {join_counts(Added1, Added2), join_counts(Removed1, Removed2)}
                  end, A, B).

join_counts(A, B) -> orddict:merge(fun(_, X, Y) -> max(X, Y) end, A, B).
