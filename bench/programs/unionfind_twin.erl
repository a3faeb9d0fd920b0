%% Union-find by size in the array module, on edges from a 63-bit linear congruential generator.
-module(unionfind_twin).
-export([run/1]).

-record(forest, {parent, weight, unions = 0}).

run(N) ->
    Size = N + 1,
    F = connect(N, Size, Size, #forest{parent = array:new(Size + 1, {default, 0}),
                                       weight = array:new(Size + 1, {default, 1})}),
    [F#forest.unions, checksum(N, F, 1, 0)].

root(Parent, X) ->
    case array:get(X, Parent) of
        0 -> X;
        P -> root(Parent, P)
    end.

union(#forest{parent = Parent, weight = Weight} = F, X, Y) ->
    case {root(Parent, X), root(Parent, Y)} of
        {Same, Same} -> F;
        {A, B} ->
            {WeightA, WeightB} = {array:get(A, Weight), array:get(B, Weight)},
            {Small, Large} = if WeightA < WeightB -> {A, B}; true -> {B, A} end,
            #forest{parent = array:set(Small, Large, Parent),
                    weight = array:set(Large, WeightA + WeightB, Weight),
                    unions = F#forest.unions + 1}
    end.

connect(0, _, _, F) -> F;
connect(Edges, Size, Seed0, F) ->
    Seed = (Seed0 * 6364136223846793005 + 1442695040888963407) band (1 bsl 63 - 1),
    X = (Seed bsr 40) rem Size + 1,
    Y = ((Seed bsr 16) band 16777215) rem Size + 1,
    connect(Edges - 1, Size, Seed, union(F, X, Y)).

checksum(0, _, _, H) -> H;
checksum(Count, #forest{parent = Parent, weight = Weight} = F, X, H) ->
    checksum(Count - 1, F, X + 1, (H * 31 + array:get(root(Parent, X), Weight)) rem 1000003).
