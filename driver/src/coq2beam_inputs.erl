%% Inputs for --check: edge values, random values, and smaller values to shrink a failure to.
%% Randomness comes from the calling process's seed.
-module(coq2beam_inputs).
-export([new/1, edges/3, random/3, repair/5, smaller/3, is_inhabited/2]).
-export_type([generator/0, scale/0]).

-type type() :: coq2beam_shapes:type().
-type value() :: coq2beam_values:value().

%% `least` has the simplest value of each data type that has any.
-opaque generator() :: #{
    table := #{type() => coq2beam_shapes:shape()}, least := #{type() => value()}
}.

%% `size` bounds lengths and most numbers. Now and then a number is `medium`, up to 300, or if it is
%% not unary `large`, as far as `reach` allows.
-type scale() :: #{size := non_neg_integer(), reach := small | medium | large}.

%% Where machine integers end, and the VM's small ones.
-define(WORD_SIZES, [8, 16, 31, 32, 59, 63, 64]).

-spec new(coq2beam_shapes:table()) -> generator().
new(#{shapes := Shapes}) -> find_least(#{table => Shapes, least => #{}}).

-spec find_least(generator()) -> generator().
find_least(#{table := Table, least := Known} = Generator) ->
    Found = maps:from_list([
        {Type, simplest(First, Generator)}
     || Type <- maps:keys(Table),
        not is_map_key(Type, Known),
        [First | _] <- [constructors(Type, Generator)]
    ]),
    case map_size(Found) of
        0 -> Generator;
        _ -> find_least(Generator#{least := maps:merge(Known, Found)})
    end.

%% Those that can be built.
-spec constructors(type(), generator()) -> coq2beam_shapes:shape().
constructors(Type, #{table := Table} = Generator) ->
    [
        Constructor
     || #{fields := Fields} = Constructor <- maps:get(Type, Table),
        lists:all(fun(Field) -> is_inhabited(Field, Generator) end, Fields)
    ].

-spec is_inhabited(type(), generator()) -> boolean().
is_inhabited({scalar, _}, _) -> true;
is_inhabited(erased, _) -> true;
is_inhabited({function, _, Result}, Generator) -> is_inhabited(Result, Generator);
is_inhabited(Type, #{least := Least}) -> is_map_key(Type, Least).

-spec simplest(coq2beam_shapes:constructor(), generator()) -> value().
simplest(#{fields := Fields} = Constructor, Generator) ->
    {data, Constructor, [least(Field, Generator) || Field <- Fields]}.

-spec least(type(), generator()) -> value().
least({data, _, _} = Type, #{least := Least}) -> maps:get(Type, Least);
least({function, Types, Result}, Generator) -> {function, Types, {constant, least(Result, Generator)}};
least(Type, Generator) -> hd(edges(Type, Generator)).

%% Edge values.

%% At most Count argument lists, in order of how far they are from the simplest.
-spec edges([type()], non_neg_integer(), generator()) -> [[value()]].
edges(Types, Count, Generator) ->
    Choices = [edges(Type, Generator) || Type <- Types],
    Farthest = lists:sum([length(Values) - 1 || Values <- Choices]),
    Add = fun
        (_, Found) when length(Found) >= Count -> Found;
        (Distance, Found) -> Found ++ at_distance(Distance, Choices)
    end,
    lists:sublist(lists:foldl(Add, [], lists:seq(0, Farthest)), Count).

-spec at_distance(integer(), [[value()]]) -> [[value()]].
at_distance(0, Choices) ->
    [lists:map(fun erlang:hd/1, Choices)];
at_distance(_, []) ->
    [];
at_distance(Distance, [Values | Choices]) ->
    [
        [Value | Rest]
     || {Place, Value} <- lists:enumerate(lists:sublist(Values, Distance + 1)),
        Rest <- at_distance(Distance - Place + 1, Choices)
    ].

-spec edges(type(), generator()) -> [value()].
edges({scalar, Kind}, _) ->
    [{scalar, Kind, Scalar} || Scalar <- scalar_edges(Kind)];
edges(erased, _) ->
    [erased];
edges({function, Arguments, Result} = Type, Generator) ->
    Bodies = trivial_bodies(Arguments, Result, least(Result, Generator)),
    [{function, Arguments, Body} || Body <- Bodies] ++ deciders(Type, Generator);
edges(Type, Generator) ->
    Each = [simplest(Constructor, Generator) || Constructor <- constructors(Type, Generator)],
    lists:uniq([least(Type, Generator) | Each]).

%% For a result with two constructors, the functions that give the first just when a test holds.
-spec deciders(type(), generator()) -> [value()].
deciders({function, Arguments, {data, _, _} = Result}, Generator) ->
    [
        {function, Arguments, {decide, Test, {constant, Yes}, {constant, No}}}
     || [Yes, No] <- [[simplest(C, Generator) || C <- constructors(Result, Generator)]],
        Test <- equalities(Arguments) ++ numeric_tests(Arguments)
    ];
deciders(_, _) ->
    [].

-spec trivial_bodies([type()], type(), value()) -> [coq2beam_values:body()].
trivial_bodies(Arguments, Result, Constant) ->
    [{constant, Constant} | [{argument, Place} || Place <- places(Result, Arguments)]].

-spec scalar_edges(coq2beam_shapes:scalar()) -> [number() | atom() | binary()].
scalar_edges(z) -> [0, 1, -1, 2, -2];
scalar_edges(positive) -> [1, 2, 3];
scalar_edges(int63) -> [0, 1, (1 bsl 63) - 1, 1 bsl 62, 63];
scalar_edges(Kind) when Kind =:= ascii; Kind =:= byte -> [$a, 0, 255];
scalar_edges(float) -> [0.0, 1.0, -1.0, nan, infinity, neg_infinity, 5.0e-324, 1.0e308];
scalar_edges(pstring) -> [<<>>, <<"a">>, <<0, 255>>];
scalar_edges(_) -> [0, 1, 2].

-spec places(type(), [type()]) -> [pos_integer()].
places(Type, Arguments) -> [Place || {Place, T} <- lists:enumerate(Arguments), T =:= Type].

%% Random values.

-spec random([type()], scale(), generator()) -> [value()].
random(Types, #{size := Size} = Scale, Generator) ->
    [random(Type, Size, [], Scale, Generator) || Type <- Types].

%% Fuel bounds the number of constructors. It is shared among the fields that are of the same type,
%% and falls sharply on coming back to one of the enclosing types, Outer.
-spec random(type(), non_neg_integer(), [type()], scale(), generator()) -> value().
random({scalar, Kind}, _, _, Scale, _) ->
    {scalar, Kind, scalar(Kind, Scale)};
random(erased, _, _, _, _) ->
    erased;
random({function, Arguments, Result}, Fuel, Outer, Scale, Generator) ->
    [Yes, No] = [
        leaf(Arguments, Result, random(Result, Fuel div 3, Outer, Scale, Generator))
     || _ <- [yes, no]
    ],
    Branches = [{branch, Test, Yes, No} || Test <- tests(Arguments, Generator)],
    {function, Arguments, pick([Yes | Branches])};
random(Type, Fuel, Outer, Scale, Generator) ->
    %% With --plain each constructor of `positive` is a bit, so it gets as many as a native number has.
    case not lists:member(Type, Outer) andalso is_binary_number(Type, Generator) of
        true -> data(Type, length(integer_to_list(scalar(n, Scale), 2)), Outer, Scale, Generator);
        false -> data(Type, Fuel, Outer, Scale, Generator)
    end.

-spec is_binary_number(type(), generator()) -> boolean().
is_binary_number(Type, Generator) ->
    lists:sort([Fields || #{fields := Fields} <- constructors(Type, Generator)]) =:= [[], [Type], [Type]].

-spec data(type(), non_neg_integer(), [type()], scale(), generator()) -> value().
data(Type, 0, _, _, Generator) ->
    pick([Value || {data, _, []} = Value <- edges(Type, Generator)] ++ [least(Type, Generator)]);
data(Type, Fuel, Outer, Scale, Generator) ->
    IsRecursive = fun(#{fields := Types}) -> lists:member(Type, Types) end,
    {Recursive, Others} = lists:partition(IsRecursive, constructors(Type, Generator)),
    #{fields := Fields} = Chosen = pick(lists:append([Others | lists:duplicate(Fuel, Recursive)])),
    Within = [Type | Outer],
    Values = [random(F, share(F, Fields, Fuel, Within), Within, Scale, Generator) || F <- Fields],
    {data, Chosen, Values}.

-spec share(type(), [type()], pos_integer(), [type()]) -> non_neg_integer().
share(Type, Fields, Fuel, [Type | _]) ->
    (Fuel - 1) div length(places(Type, Fields));
share(Type, _, Fuel, Outer) ->
    case lists:member(Type, Outer) of
        true -> Fuel div 3;
        false -> Fuel
    end.

-spec leaf([type()], type(), value()) -> coq2beam_values:body().
leaf(Arguments, Result, Constant) ->
    Trivial = trivial_bodies(Arguments, Result, Constant),
    Sums = [{add, Kind, P, pick(Trivial)} || Kind <- numeric(Result), {argument, P} <- Trivial],
    pick(Trivial ++ Sums).

%% Coq's `if` asks whether a value was built by the first of two constructors.
-spec tests([type()], generator()) -> [coq2beam_values:test()].
tests(Arguments, #{table := Table}) ->
    numeric_tests(Arguments) ++
        [
            {first, First, Place}
         || {Place, Type} <- lists:enumerate(Arguments),
            #{Type := [#{form := Form} = First, _]} <- [Table],
            not is_tuple(Form) orelse element(1, Form) =/= call
        ].

-spec numeric_tests([type()]) -> [coq2beam_values:test()].
numeric_tests(Arguments) ->
    Numbers = [{Place, Kind} || {Place, Type} <- lists:enumerate(Arguments), Kind <- numeric(Type)],
    [
        {Order, Kind, P, Q}
     || {P, Kind} <- Numbers, {Q, Same} <- Numbers, Q =/= P, Same =:= Kind, Order <- [leb, ltb]
    ] ++ [{even, Kind, P} || {P, Kind} <- Numbers, Kind =/= positive].

-spec equalities([type()]) -> [coq2beam_values:test()].
equalities(Arguments) ->
    [
        {equal, P, Q}
     || {P, Type} <- lists:enumerate(Arguments), Type =/= erased, Q <- places(Type, Arguments), Q > P
    ].

-spec numeric(type()) -> [coq2beam_shapes:scalar()].
numeric(Type) -> [Kind || Kind <- [any, cast, nat, positive, n, z], Type =:= {scalar, Kind}].

-spec scalar(coq2beam_shapes:scalar(), scale()) -> number() | atom() | binary().
scalar(Kind, _) when Kind =:= ascii; Kind =:= byte ->
    pick([between(0, 255), between($\s, $~), between($a, $c), between($0, $9)]);
scalar(float, #{size := Size}) ->
    Wide = rand:normal() * math:pow(2, between(-1000, 1000)),
    pick([pick(scalar_edges(float)), between(-Size, Size) / 4, rand:normal(), Wide]);
scalar(pstring, #{size := Size} = Scale) ->
    <<<<(scalar(byte, Scale))>> || _ <- lists:seq(1, between(0, Size))>>;
scalar(z, Scale) ->
    pick([1, -1]) * scalar(n, Scale);
scalar(positive, Scale) ->
    max(1, scalar(n, Scale));
scalar(int63, Scale) ->
    scalar(z, Scale#{reach := large}) band ((1 bsl 63) - 1);
scalar(Kind, #{size := Size, reach := Reach}) ->
    case between(1, 8) of
        1 when Reach =:= large, Kind =:= n -> (1 bsl pick(?WORD_SIZES)) + between(-1, 1);
        2 when Reach =:= large, Kind =:= n -> between(0, 1 bsl 70);
        3 when Reach =:= large, Kind =:= n -> between(0, 1 bsl pick(?WORD_SIZES));
        4 when Reach =/= small -> between(0, 300);
        _ -> between(0, Size)
    end.

-spec between(integer(), integer()) -> integer().
between(Low, High) -> Low + rand:uniform(High - Low + 1) - 1.

-spec pick([Item, ...]) -> Item.
pick(List) -> lists:nth(rand:uniform(length(List)), List).

%% Repairs.

%% Replaces the values that own a proof which Coq has not found, and keeps all others. A function
%% becomes the next decider that there is to try.
-spec repair([type()], [value()], Owners :: [integer()], scale(), generator()) -> [value()].
repair(Types, Values, Owners, Scale, Generator) ->
    [
        case {lists:member(coq2beam_values:owner(Value), Owners), Value} of
            {true, _} ->
                replacement(Type, Value, Scale, Generator);
            {false, {data, #{fields := Inner} = Constructor, Fields}} ->
                {data, Constructor, repair(Inner, Fields, Owners, Scale, Generator)};
            {false, _} ->
                Value
        end
     || {Type, Value} <- lists:zip(Types, Values)
    ].

-spec replacement(type(), value(), scale(), generator()) -> value().
replacement(Type, Value, #{size := Size} = Scale, Generator) ->
    Deciders = deciders(Type, Generator),
    case lists:dropwhile(fun(Decider) -> Decider =/= Value end, Deciders) ++ Deciders of
        [Value, Next | _] -> Next;
        [First | _] -> First;
        [] -> hd(random([Type], Scale#{size := between(0, Size + 1)}, Generator))
    end.

%% Shrinking.

%% The argument lists that are one step simpler, the boldest steps first.
-spec smaller([type()], [value()], generator()) -> [[value()]].
smaller([], [], _) ->
    [];
smaller([Type | Types], [Value | Values], Generator) ->
    [[Smaller | Values] || Smaller <- shrink(Type, Value, Generator)] ++
        [[Value | Smaller] || Smaller <- smaller(Types, Values, Generator)].

-spec shrink(type(), value(), generator()) -> [value()].
shrink(Type, Value, Generator) ->
    Edges = edges(Type, Generator),
    case lists:splitwith(fun(Edge) -> Edge =/= Value end, Edges) of
        {Simpler, [_ | _]} -> Simpler;
        {_, []} -> lists:uniq([hd(Edges) | parts(Type, Value, Generator)])
    end.

-spec parts(type(), value(), generator()) -> [value()].
parts(_, {scalar, Kind, N}, _) when is_integer(N) ->
    [{scalar, Kind, M} || M <- [-N || N < 0] ++ [N - Step || Step <- halves(N div 2)]];
parts(_, {scalar, pstring, <<_, Rest/binary>> = Bytes}, _) ->
    [{scalar, pstring, Part} || Part <- [Rest, binary_part(Bytes, 0, byte_size(Rest))]];
parts(Type, {scalar, float, _}, Generator) ->
    edges(Type, Generator);
parts(Type, {data, #{fields := Types} = Constructor, Fields}, Generator) ->
    [Field || {T, Field} <- lists:zip(Types, Fields), T =:= Type] ++
        [{data, Constructor, Smaller} || Smaller <- smaller(Types, Fields, Generator)];
parts({function, Arguments, Result}, {function, _, Body}, Generator) ->
    [{function, Arguments, Simpler} || Simpler <- simpler(Body, Result, Generator)].

-spec halves(integer()) -> [integer()].
halves(0) -> [];
halves(N) -> [N | halves(N div 2)].

-spec simpler(coq2beam_values:body(), type(), generator()) -> [coq2beam_values:body()].
simpler({constant, Old}, Type, Generator) -> [{constant, V} || V <- shrink(Type, Old, Generator)];
simpler({argument, _}, _, _) -> [];
simpler({add, _, Place, Body}, _, _) -> [{argument, Place}, Body];
simpler({_, _, Yes, No}, _, _) -> [Yes, No].
