%% Compares the roots with RFC 6962's own recursive definition, and tries paths honest and not.
-module(merkle_tests).
-include_lib("eunit/include/eunit.hrl").

items(Count) -> [integer_to_binary(N) || N <- lists:seq(1, Count)].

tree_hash([]) ->
    crypto:hash(sha256, <<>>);
tree_hash([Item]) ->
    crypto:hash(sha256, [0, Item]);
tree_hash(Items) ->
    {Left, Right} = lists:split(1 bsl floor(math:log2(length(Items) - 1)), Items),
    crypto:hash(sha256, [1, tree_hash(Left), tree_hash(Right)]).

roots_test() -> [?assertEqual(tree_hash(items(N)), merkle:root(items(N))) || N <- lists:seq(0, 33)].

paths_test() ->
    Items = items(21),
    Root = merkle:root(Items),
    [?assertEqual(I =:= J, merkle:verify(Root, Item, merkle:audit(Items, J - 1)))
     || {I, Item} <- lists:enumerate(Items), J <- lists:seq(1, 21)].
