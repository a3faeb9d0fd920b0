%% A token ledger and a set of frozen accounts, in binary tries keyed by positive integers.
-module(gmap_twin).
-export([run/1]).

-record(ledger, {balances = leaf, frozen = leaf}).

run(N) ->
    {Refused, #ledger{balances = Balances, frozen = Frozen}} = simulate(N, N + 12345, 0, #ledger{}),
    Accounts = to_list(Balances),
    [Refused, length(Accounts), length(to_list(Frozen)),
     lists:sum([Account * Balance || {Account, Balance} <- Accounts])].

simulate(0, _, Refused, Ledger) -> {Refused, Ledger};
simulate(Steps, Seed, Refused, Ledger) ->
    Seed1 = Seed * 48271 rem 2147483647,
    case execute(choose(Seed), Ledger) of
        {ok, Ledger1} -> simulate(Steps - 1, Seed1, Refused, Ledger1);
        error -> simulate(Steps - 1, Seed1, Refused + 1, Ledger)
    end.

choose(Seed) ->
    Account = Seed div 16 rem 500 + 1,
    Amount = Seed rem 7 + 1,
    case Seed rem 16 of
        Kind when Kind < 2 -> {mint, Account, Amount};
        2 -> {toggle, Account};
        _ -> {pay, Account, Seed div 8000 rem 500 + 1, Amount}
    end.

execute({mint, To, Amount}, L) -> {ok, L#ledger{balances = credit(To, Amount, L#ledger.balances)}};
execute({pay, From, To, Amount}, #ledger{balances = Balances, frozen = Frozen} = L) ->
    case find(From, Frozen) =:= none andalso find(From, Balances) of
        Amount -> {ok, L#ledger{balances = credit(To, Amount, store(From, none, Balances))}};
        Balance when is_integer(Balance), Balance > Amount ->
            {ok, L#ledger{balances = credit(To, Amount, store(From, Balance - Amount, Balances))}};
        _ -> error
    end;
execute({toggle, Account}, #ledger{frozen = Frozen} = L) ->
    case find(Account, Frozen) of
        none -> {ok, L#ledger{frozen = store(Account, true, Frozen)}};
        true -> {ok, L#ledger{frozen = store(Account, none, Frozen)}}
    end.

credit(To, Amount, Balances) ->
    case find(To, Balances) of
        none -> store(To, Amount, Balances);
        Balance -> store(To, Balance + Amount, Balances)
    end.

find(_, leaf) -> none;
find(1, {Value, _, _}) -> Value;
find(Key, {_, Left, _}) when Key band 1 =:= 0 -> find(Key bsr 1, Left);
find(Key, {_, _, Right}) -> find(Key bsr 1, Right).

%% Storing `none` deletes the key.
store(Key, New, leaf) -> store(Key, New, {none, leaf, leaf});
store(1, New, {_, Left, Right}) -> branch(New, Left, Right);
store(Key, New, {Value, Left, Right}) when Key band 1 =:= 0 ->
    branch(Value, store(Key bsr 1, New, Left), Right);
store(Key, New, {Value, Left, Right}) -> branch(Value, Left, store(Key bsr 1, New, Right)).

branch(none, leaf, leaf) -> leaf;
branch(Value, Left, Right) -> {Value, Left, Right}.

to_list(Trie) -> to_list(Trie, 0, 1, []).

to_list(leaf, _, _, Acc) -> Acc;
to_list({Value, Left, Right}, Low, Bit, Acc) ->
    Below = to_list(Left, Low, Bit * 2, to_list(Right, Low + Bit, Bit * 2, Acc)),
    case Value of
        none -> Below;
        _ -> [{Low + Bit, Value} | Below]
    end.
