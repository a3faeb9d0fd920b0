%% Builds Huffman codes for random messages, encodes and decodes them.
-module(huffman_twin).
-export([run/1]).

run(N) -> transmit(N, 0, N).

tally(X, []) -> [{X, 1}];
tally(X, [{X, N} | Rest]) -> [{X, N + 1} | Rest];
tally(X, [Other | Rest]) -> [Other | tally(X, Rest)].

insert(W, T, [{V, _} = Lighter | Rest]) when V < W -> [Lighter | insert(W, T, Rest)];
insert(W, T, Forest) -> [{W, T} | Forest].

leaves([]) -> [];
leaves([{X, N} | Rest]) -> insert(N, {leaf, X}, leaves(Rest)).

combine_all([{_, T}]) -> T;
combine_all([{V, A}, {W, B} | Rest]) -> combine_all(insert(V + W, {node, A, B}, Rest)).

codes({leaf, X}, Path) -> [{X, lists:reverse(Path)}];
codes({node, L, R}, Path) -> codes(L, [0 | Path]) ++ codes(R, [1 | Path]).

encode(_, []) -> [];
encode(Table, [X | Rest]) ->
    {_, Bits} = lists:keyfind(X, 1, Table),
    Bits ++ encode(Table, Rest).

decode(Root, {leaf, X}, Bits) -> [X | decode(Root, Root, Bits)];
decode(Root, {node, L, _}, [0 | Bits]) -> decode(Root, L, Bits);
decode(Root, {node, _, R}, [1 | Bits]) -> decode(Root, R, Bits);
decode(_, _, []) -> [].

message(0, _) -> [];
message(N, S) -> [(S rem 23) * (S div 23 rem 23) div 16 | message(N - 1, S * 48271 rem 2147483647)].

checksum([], H) -> H;
checksum([X | Rest], H) -> checksum(Rest, (H * 31 + X) rem 1000003).

transmit(0, Size, H) -> [Size, H];
transmit(N, Size, H) ->
    Text = message(600, H + 12345),
    Tree = combine_all(leaves(lists:foldl(fun tally/2, [], Text))),
    Bits = encode(codes(Tree, []), Text),
    transmit(N - 1, Size + length(Bits), checksum(decode(Tree, Tree, Bits), H)).
