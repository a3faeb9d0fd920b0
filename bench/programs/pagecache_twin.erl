%% A client reads and writes pages through an LRU cache that logs disk traffic.
-module(pagecache_twin).
-export([run/1]).

-record(store, {cache = [], disk = [], log = []}).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    {Total, S} = client(100, next(H + 1), 0, #store{}),
    loop(N - 1, lists:foldl(fun note/2, mix(H, Total), S#store.log)).

note({fetch, P}, H) -> mix(H, P);
note({flush, P, V}, H) -> mix(mix(H, P), V).

client(0, _, Total, S) -> {Total, S};
client(C, Seed, Total, S) ->
    {Page, S1} = chase(3, Seed rem 12, S),
    {V, S2} = read(Page, S1),
    client(C - 1, next(Seed), Total + V, write(Page, (V + Seed) rem 1000, S2)).

chase(0, Page, S) -> {Page, S};
chase(Hops, Page, S) ->
    {V, S1} = read(Page, S),
    chase(Hops - 1, V rem 12, S1).

read(Page, S) ->
    {V, S1} = load(Page, S),
    {V, keep(Page, V, S1)}.

write(Page, V, S) ->
    {_, S1} = load(Page, S),
    keep(Page, V, S1).

keep(Page, V, S) -> S#store{cache = [{Page, V} | S#store.cache]}.

load(Page, #store{cache = Cache, disk = Disk, log = Log} = S) ->
    case lists:keytake(Page, 1, Cache) of
        {value, {_, V}, C} -> {V, S#store{cache = C}};
        false ->
            {V, D} = case lists:keytake(Page, 1, Disk) of
                         {value, {_, Found}, Rest} -> {Found, Rest};
                         false -> {Page * 5 + 1, Disk}
                     end,
            case length(Cache) > 4 of
                true ->
                    {Kept, [{P, X}]} = lists:split(4, Cache),
                    {V, #store{cache = Kept, disk = [{P, X} | D],
                               log = [{flush, P, X}, {fetch, Page} | Log]}};
                false -> {V, S#store{disk = D, log = [{fetch, Page} | Log]}}
            end
    end.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
