%% Classifies the words of generated lines with Brzozowski derivatives, on character lists.
-module(regex_twin).
-export([run/1]).

-define(PIECES, ["coq", "42", " ", "x7", ".", " ", "@beam.", "org ", "2024", " ", "erl"]).

run(N) ->
    Classes = classes(),
    lists:foldl(fun(I, Counts) -> tally(Classes, Counts, I) end, [0, 0, 0], lists:seq(0, N - 1)).

tally(Classes, Counts, I) ->
    Words = words(line(12, I * 7919 + 1)),
    [Count + length([W || W <- Words, matches(R, W)]) || {R, Count} <- lists:zip(Classes, Counts)].

line(0, _) -> "";
line(Count, Seed) ->
    lists:nth(Seed rem 11 + 1, ?PIECES) ++ line(Count - 1, Seed * 48271 rem 2147483647).

words("") -> [""];
words([$\s | Rest]) -> ["" | words(Rest)];
words([C | Rest]) ->
    [Word | Words] = words(Rest),
    [[C | Word] | Words].

classes() ->
    Letter = {range, $a, $z},
    Digit = {range, $0, $9},
    Name = {cat, Letter, {star, {alt, Letter, Digit}}},
    [Name,
     {cat, plus(Digit), {alt, empty, {cat, literal("."), plus(Digit)}}},
     {cat, Name, {cat, literal("@"), {cat, plus({cat, Name, literal(".")}), literal("org")}}}].

plus(R) -> {cat, R, {star, R}}.

literal("") -> empty;
literal([C | Rest]) -> {cat, {range, C, C}, literal(Rest)}.

matches(R, "") -> nullable(R);
matches(R, [C | Rest]) -> matches(derive(C, R), Rest).

nullable(empty) -> true;
nullable({star, _}) -> true;
nullable({alt, A, B}) -> nullable(A) orelse nullable(B);
nullable({cat, A, B}) -> nullable(A) andalso nullable(B);
nullable(_) -> false.

derive(C, {range, Low, High}) when Low =< C, C =< High -> empty;
derive(C, {alt, A, B}) -> alt(derive(C, A), derive(C, B));
derive(C, {cat, A, B}) ->
    D = cat(derive(C, A), B),
    case nullable(A) of
        true -> alt(D, derive(C, B));
        false -> D
    end;
derive(C, {star, A} = R) -> cat(derive(C, A), R);
derive(_, _) -> void.

alt(void, R) -> R;
alt(R, void) -> R;
alt(R, R) -> R;
alt(A, B) -> {alt, A, B}.

cat(void, _) -> void;
cat(empty, B) -> B;
cat(A, B) -> {cat, A, B}.
