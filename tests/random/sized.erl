%% Makes a module of random programs whose cost depends on one argument, the size. They are full of
%% what an optimiser can make dearer: work before a lambda, big lists and equal calls on both sides of
%% a recursive call, short-circuit operators, closures as accumulators, and streams that are read twice.
-module(sized).
-export([module/3]).
-import(chance, [between/2, percent/1, one_of/1, early/1, weighted/1, some/3]).
-import(scope, [fresh/1]).

-define(NAT, '%nat').
-define(BOOL, '%bool').
-define(LIST, [list, ?NAT]).
-define(STREAM, [stream, ?NAT]).
-define(FUNCTION, ['->', ?NAT, ?NAT]).
-define(PAIR, ['%prod', ?NAT, ?NAT]).

-record(scope, {
    locals,        % [{Name, Type}], the latest first
    counts,        % the numbers that loops may count down from; none is above the size
    computed = [], % the values of the locals, which may be computed again
    recursive = [] % [{Name, Smaller, Accumulators, Result}]: the call that the innermost loop may make
}).

%% Gives the forms and the calls, [{Export, size}]. Some modules also export an effect.
module({Library, _}, Seed, Count) ->
    rand:seed(exsss, Seed),
    put(names, 1),
    {Forms, Calls} = lists:unzip([program() || _ <- lists:seq(1, Count)]),
    Effect = [[declare, '|probe:emit|', ['->', '%Z', ['%process', '%Z']]],
              [define, '|probe:emit|', [error, '"AXIOM TO BE REALIZED"']],
              [declare, effect, ['%process', '%Z']],
              [define, effect, ['|probe:emit|', 1]]],
    {Library ++ Effect ++ lists:append(Forms), Calls ++ [{effect, none} || percent(30)]}.

program() ->
    put(types, [?NAT, ?NAT | one_of([[?LIST, ?LIST], [?LIST, ?FUNCTION, ?FUNCTION], [?STREAM, ?STREAM],
                                     [?BOOL, ?BOOL], [?LIST, ?FUNCTION, ?STREAM, ?BOOL, ?PAIR]])]),
    Name = fresh(case lists:member(?STREAM, get(types)) of true -> "lazy"; false -> "run" end),
    Scope = #scope{locals = [{size, ?NAT}], counts = [size]},
    Size = one_of([12, 20, 30, 45]),
    Body = weighted([{2, fun() -> loop(?NAT, Scope, Size) end},
                     {2, fun() -> let_in(loop(some_type(), Scope, Size), ?NAT, Scope, Size div 3) end},
                     {1, fun() -> block(?NAT, Scope, Size) end}]),
    {[[declare, Name, ['->', ?NAT, ?NAT]], [define, Name, [lambda, [size], Body]]], {Name, size}}.

some_type() -> one_of(get(types)).

%%% Expressions

any(Type, Scope, Size) when Size =< 1 ->
    {typed, Type, weighted([{4, fun() -> local(Type, Scope) end}, {1, fun() -> least(Type, Scope) end}])};
any(Type, Scope, Size) ->
    {typed, Type, weighted([
        {10, fun() -> make(Type, Scope, Size - 1) end},
        {3, fun() -> local(Type, Scope) end},
        {6, fun() -> pick([Value || {typed, T, _} = Value <- Scope#scope.computed, T =:= Type]) end},
        {2, fun() -> recur(Type, Scope, Size) end},
        {min(Size div 4, 2), fun() -> block(Type, Scope, Size) end},
        {min(Size div 4, 2), fun() -> loop(Type, Scope, Size) end}
    ])}.

pick([]) -> none;
pick(Items) -> early(Items).

local(Type, Scope) -> pick([Name || {Name, T} <- Scope#scope.locals, T =:= Type]).

count(Scope) -> one_of([size | Scope#scope.counts]).

least(?NAT, _) -> between(1, 9);
least(?BOOL, Scope) -> rare(any(?NAT, Scope, 1));
least(?LIST, Scope) -> [seq, any(?NAT, Scope, 1), count(Scope)];
least(?STREAM, Scope) -> [co_unfold, [mix, 1], any(?NAT, Scope, 1)];
least(?FUNCTION, Scope) -> [mix, any(?NAT, Scope, 1)];
least(?PAIR, Scope) -> ['`', '%pair', any(?NAT, Scope, 1), any(?NAT, Scope, 1)].

%% A test that no analysis can decide, and that fails in nearly every run, so that searches go on.
rare(Number) -> ['%Nat.eqb', Number, ['%Nat.add', size, 1009]].

make(Type, Scope, Size) ->
    Part = fun(T) -> any(T, Scope, Size div 2) end,
    (one_of(ways(Type, Part, Scope, Size)))().

ways(?NAT, Part, Scope, Size) ->
    [fun() -> [mix, Part(?NAT), Part(?NAT)] end,
     fun() -> [match, Part(?BOOL), [['%true'], Part(?NAT)], [['%false'], Part(?NAT)]] end
     | [fun() -> digest(any(T, Scope, Size), T, Scope) end || T <- get(types), T =/= ?NAT]];
ways(?BOOL, Part, _, _) ->
    [fun() -> rare(Part(?NAT)) end,
     fun() -> [negb, Part(?BOOL)] end,
     fun() -> ['|(\\|\\|)|', Part(?BOOL), Part(?BOOL)] end,
     fun() -> ['|(&&)|', Part(?BOOL), Part(?BOOL)] end];
ways(?LIST, Part, Scope, Size) ->
    [fun() -> least(?LIST, Scope) end,
     fun() -> [reverse_onto, Part(?LIST), ['`', 'Nil']] end,
     fun() -> ['`', 'Cons', Part(?NAT), Part(?LIST)] end,
     fun() -> [map, Part(?FUNCTION), Part(?LIST)] end,
     fun() -> [filter, lambda([?NAT], ?BOOL, Scope, Size div 2), Part(?LIST)] end,
     fun() -> [append, Part(?LIST), Part(?LIST)] end];
ways(?STREAM, Part, _, _) ->
    [fun() -> [co_unfold, Part(?FUNCTION), Part(?NAT)] end,
     fun() -> [co_map, Part(?FUNCTION), Part(?STREAM)] end,
     fun() -> [co_zip, mix, Part(?STREAM), Part(?STREAM)] end,
     fun() -> [co_zip, mix, Part(?STREAM), [tail, Part(?STREAM)]] end,
     fun() -> [tail, Part(?STREAM)] end];
ways(?FUNCTION, Part, Scope, Size) ->
    [fun() -> lambda([?NAT], ?NAT, Scope, Size) end,
     fun() -> [compose, Part(?FUNCTION), Part(?FUNCTION)] end,
     fun() -> [mix, Part(?NAT)] end];
ways(?PAIR, Part, _, _) ->
    [fun() -> ['`', '%pair', Part(?NAT), Part(?NAT)] end].

lambda(Types, Result, Scope, Size) ->
    Locals = scope:named(Types),
    scope:lambda(Locals, any(Result, bind(Locals, Scope#scope{recursive = []}), Size)).

bind(Locals, Scope) -> Scope#scope{locals = Locals ++ Scope#scope.locals}.

%% A number that depends on the value. A function may be called many times, a list only glanced at.
digest(Value, ?NAT, _) ->
    Value;
digest(Value, ?BOOL, _) ->
    [match, Value, [['%true'], 1], [['%false'], 2]];
digest(Value, ?PAIR, _) ->
    [one_of([fst, snd, [uncurry, mix]]), Value];
digest(Value, ?LIST, _) ->
    one_of([[fold_left, mix, Value, 0], [fold_left, '%Nat.max', Value, 0], [fold_right, mix, 0, Value],
            [length, Value], [nth, 1, Value, 0]]);
digest(Value, ?STREAM, Scope) ->
    one_of([[head, Value], [head, [drop, count(Scope), Value]],
            [fold_left, mix, [take, count(Scope), Value], 0]]);
digest(Value, ?FUNCTION, Scope) ->
    one_of([[Value, any(?NAT, Scope, 1)], [iterate, count(Scope), Value, 1],
            [fold_left, mix, [map, Value, least(?LIST, Scope)], 0]]).

%%% Blocks and loops

%% Some lets and early exits, with the loop's recursive call somewhere among them.
block(Type, #scope{recursive = Recursive} = Scope, Size) ->
    Rest = Size * 3 div 4,
    Alone = Scope#scope{recursive = []},
    Value = fun(T) -> {typed, T, make(T, Alone, min(Size div 2, between(1, 6)))} end,
    {typed, Type, weighted([
        {min(Size div 2, 8), fun() -> let_in(Value(some_type()), Type, Scope, Rest) end},
        {min(Size div 2, 6), fun() ->
            case pick([Local || {_, T} = Local <- Scope#scope.locals, T =/= ?NAT]) of
                none -> none;
                {Name, Own} -> let_in({typed, ?NAT, digest(Name, Own, Alone)}, Type, Scope, Size - 1)
            end
        end},
        {min(Size div 2, 3), fun() ->
            Test = Value(?NAT),
            [match, rare(Test), [['%true'], any(Type, Alone, 2)],
                                [['%false'], block(Type, remember(Test, Scope), Rest)]]
        end},
        {3 * length(Recursive), fun() ->
            [{_, _, _, Result}] = Recursive,
            let_in({typed, Result, recur(Result, Scope, Size div 2)}, Type, Alone, Rest)
        end},
        {1, fun() -> last(Type, Scope, Size) end}
    ])}.

last(Type, #scope{recursive = [{_, _, _, Type}]} = Scope, Size) -> recur(Type, Scope, Size);
last(Type, Scope, Size) -> any(Type, Scope, min(Size, 4)).

let_in({typed, Own, _} = Value, Type, Scope, Size) ->
    Name = fresh("x"),
    Inner = bind([{Name, Own}], remember(Value, Scope)),
    Body = block(Type, Inner, Size),
    %% What a let binds is usually read at the end, lest most of the program be dead code.
    Read = case not lists:member(Name, sexp:atoms(Body)) orelse percent(25) of
        true -> depending(Body, digest(Name, Own, Inner), Type);
        false -> Body
    end,
    {typed, Type, ['let', [[{binder, Name}, Value]], Read]}.

depending(Value, Number, ?NAT) -> one_of([[mix, Value, Number], [mix, Number, Value]]);
depending(Value, Number, ?LIST) -> ['`', 'Cons', Number, Value];
depending(Value, _, _) -> Value.

%% A value and its parts may be written again, unless they use names that it binds.
remember(Value, Scope) ->
    Nodes = shrinker:within(Value),
    Bound = [Name || {binder, Name} <- Nodes],
    Parts = [Part || {typed, _, [_ | _]} = Part <- Nodes, Bound -- sexp:atoms(Part) =:= Bound],
    Scope#scope{computed = Parts ++ Scope#scope.computed}.

%% A recursion on a count or a list, with accumulators.
loop(Type, Scope, Size) ->
    [Name, Subject, Smaller, Element] = [fresh(Prefix) || Prefix <- ["go", "x", "x", "x"]],
    Types = some(0, 1, fun() -> one_of([Type, some_type()]) end),
    Accumulators = scope:named(Types),
    Outer = Scope#scope{recursive = []},
    Inner = bind(Accumulators, Outer),
    Step = fun(S) -> step(Type, S#scope{recursive = [{Name, Smaller, Types, Type}]}, Size) end,
    Base = case Accumulators of
        [{Last, Own}] when Type =:= ?NAT -> digest(Last, Own, Inner);
        _ -> any(Type, Inner, 1)
    end,
    {Start, Branches} = case percent(70) of
        true ->
            Counting = bind([{Smaller, ?NAT}], Inner#scope{counts = [Smaller | Scope#scope.counts]}),
            {count(Scope), [[['%O'], Base], [['%S', {binder, Smaller}], Step(Counting)]]};
        false ->
            {any(?LIST, Outer, 2), [[['Nil'], Base], [['Cons', {binder, Element}, {binder, Smaller}],
                                                      Step(bind([{Element, ?NAT}], Inner))]]}
    end,
    Function = scope:lambda([{Subject, any} | Accumulators], [match, Subject | Branches]),
    {typed, Type, [letrec, [[{binder, Name}, Function]], [Name, Start | [any(T, Outer, 2) || T <- Types]]]}.

step(?BOOL, Scope, Size) when Size rem 2 =:= 0 ->
    Operator = one_of(['|(\\|\\|)|', '|(&&)|']),
    [Operator, [Operator, any(?BOOL, Scope#scope{recursive = []}, 3), recur(?BOOL, Scope, 3)], recur(?BOOL, Scope, 3)];
step(Type, Scope, Size) ->
    block(Type, Scope, one_of([Size, Size, Size div 4])).

recur(Type, #scope{recursive = [{Name, Smaller, Types, Type}]} = Scope, Size) ->
    [Name, Smaller | [any(T, Scope#scope{recursive = []}, min(Size, 6)) || T <- Types]];
recur(_, _, _) ->
    none.
