%% Bank transfers as requests that carry their continuations, and a handler that serves them.
-module(freemonad_twin).
-export([run/1]).

-record(world, {balances, seed, digest = 0}).

run(N) ->
    Start = #world{balances = lists:duplicate(6, 100), seed = N + 12345},
    {Done, #world{digest = Digest, balances = Balances}} = interpret(trade(N, 0), Start),
    [Done, Digest | Balances].

deposit(Account, Amount, Next) ->
    {{read, Account}, fun(Balance) -> {{write, Account, Balance + Amount}, Next} end}.

transfer(From, To, Amount, Next) ->
    {{read, From},
     fun(Balance) when Balance < Amount -> {{log, Amount}, fun(ok) -> Next(false) end};
        (Balance) ->
             {{write, From, Balance - Amount},
              fun(ok) -> deposit(To, Amount, fun(ok) -> Next(true) end) end}
     end}.

trade(0, Done) -> {return, Done};
trade(Rounds, Done) ->
    {{random, 6}, fun(From) ->
        {{random, 6}, fun(To) ->
            {{random, 60}, fun(Amount) ->
                transfer(From, To, Amount, fun(true) -> trade(Rounds - 1, Done + 1);
                                              (false) -> trade(Rounds - 1, Done)
                                           end)
            end}
        end}
    end}.

interpret({return, Result}, World) -> {Result, World};
interpret({Request, Next}, World) ->
    {Reply, World1} = handle(Request, World),
    interpret(Next(Reply), World1).

handle({read, I}, W) -> {lists:nth(I + 1, W#world.balances), W};
handle({write, I, X}, W) -> {ok, W#world{balances = update(I, X, W#world.balances)}};
handle({random, Bound}, #world{seed = Seed} = W) ->
    {Seed rem Bound, W#world{seed = Seed * 48271 rem 2147483647}};
handle({log, Code}, W) -> {ok, W#world{digest = (W#world.digest * 31 + Code) rem 1000003}}.

update(0, X, [_ | Rest]) -> [X | Rest];
update(I, X, [Y | Rest]) -> [Y | update(I - 1, X, Rest)].
