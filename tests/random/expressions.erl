%% Makes a random expression of a given type and rough size. Recursion is structural and corecursion
%% is guarded, so every one terminates. A way of making one gives `none` where it does not apply.
-module(expressions).
-export([any/3, literal/3, arguments/4, fixpoints/4, branch/3, lambda/2, applied/2, bind/2, type/2, fresh/1]).
-import(chance, [between/2, percent/1, one_of/1, early/1, weighted/1, some/3, shares/2]).
-include("scope.hrl").

any(Type, Scope, Size) when Size =< 1 ->
    {typed, Type, leaf(Type, Scope, 2)};
any(Type, Scope, Size) ->
    Number = lists:member(Type, types:numbers()),
    Ways = [
        {if Number -> 2; true -> 14 end, fun introduce/3},
        {if Number -> 26; true -> 6 end, fun(T, S, N) -> call(S#scope.builtins, T, S, N) end},
        {if Number -> 5; true -> 16 end, fun(T, S, N) -> call(S#scope.library, T, S, N) end},
        {10, fun(T, S, N) -> call(S#scope.own, T, S, N) end},
        {10, fun call_local/3},
        {16, fun recur/3},
        {10, fun use_local/3},
        {min(Size, 7), fun local/3},
        {min(Size, 5), fun match_any/3},
        {min(Size div 2, 4), fun compare/3},
        {min(Size div 4, 1), fun match_literals/3},
        {if Scope#scope.theme =:= numbers -> 40; true -> 1 end, fun ranged/3},
        {if Scope#scope.theme =:= lists -> 70; true -> 1 end, fun pipeline/3},
        {min(Size div 6, 4) * if Scope#scope.theme =:= loops -> 10; true -> 1 end, fun loop/3},
        {case Type of ['->' | _] -> 12; _ -> 1 end, fun after_work/3},
        {1, fun oddity/3}
    ],
    {typed, Type, weighted([{Weight, fun() -> Way(Type, Scope, Size - 1) end} || {Weight, Way} <- Ways])}.

%% Names that differ only in a final number would look like Coq's copies of one type.
fresh(Prefix) -> list_to_atom(lists:concat([Prefix, put(names, get(names) + 1), "_"])).

named(Types) -> [{fresh("x"), Type} || Type <- Types].

bind(Locals, Scope) -> Scope#scope{locals = lists:reverse(Locals, Scope#scope.locals)}.

binders(Locals) -> [{binder, Name} || {Name, _} <- Locals].

lambda([], Body) -> Body;
lambda(Locals, Body) -> [lambdas, binders(Locals), Body].

applied(Function, []) -> Function;
applied(Function, Arguments) -> [Function | Arguments].

constructors(Type, Scope) -> types:constructors(Type, Scope#scope.data).

%%% Types

type(Scope, 0) ->
    Known = [T || {_, T} <- Scope#scope.locals, length(sexp:atoms(T)) < 5],
    one_of(['%Z', '%Z', '%Z', '%bool', one_of([comparison, '%unit' | types:numbers()])] ++
           Scope#scope.favoured ++ lists:sublist(Known, 3));
type(Scope, Depth) ->
    Part = fun() -> type(Scope, between(0, Depth - 1)) end,
    weighted([
        {16, fun() -> type(Scope, 0) end},
        {6, fun() -> [list, Part()] end},
        {4, fun() -> ['%prod', Part(), Part()] end},
        {3, fun() -> [option, Part()] end},
        {6, fun() -> types:arrows(some(1, 3, Part), Part()) end},
        {1, fun() -> ['->', '%Z', ['%prod', Part(), '%Z']] end},
        {3, fun() -> [one_of([tree, stream, monoid, order]), Part()] end},
        {if Scope#scope.effects -> 5; true -> 0 end, fun() -> ['%process', Part()] end}
    ]).

%%% Values

leaf(Type, Scope, Depth) ->
    weighted([
        {12, fun() -> choose([Name || {Name, T} <- Scope#scope.locals, T =:= Type], fun(Name) -> Name end) end},
        {5, fun() -> literal(Type, Scope, Depth) end}
    ]).

choose([], _) -> none;
choose(Items, Fun) -> Fun(early(Items)).

%% A value whose constructors nest at most Depth deep. It is closed if the type is first-order.
literal(['->', _, _] = Type, Scope, _) ->
    introduce(Type, Scope, one_of([1, 1, 2]));
literal([stream, Element], Scope, _) ->
    [co_unfold, id, leaf(Element, Scope, 1)];
literal(['%process', Result], Scope, _) ->
    ['%Process.ret', any(Result, Scope, 0)];
literal(Type, Scope, Depth) ->
    case {lists:member(Type, types:numbers()), constructors(Type, Scope)} of
        {true, _} ->
            number(Type);
        {_, []} ->
            none;
        {_, All} ->
            Finite = [C || C <- All, not lists:member(Type, C)],
            [Name | Fields] = one_of(if Depth > 0 -> All ++ (All -- Finite); true -> Finite end),
            ['`', Name | [{typed, F, leaf(F, Scope, Depth - 1)} || F <- Fields]]
    end.

number('%Z') -> one_of([1, 1, -1]) * number('%nat');
number('%positive') -> max(1, number('%nat'));
number('%int63') -> number('%Z') band (1 bsl 63 - 1);
number(_) ->
    weighted([
        {10, fun() -> between(0, 4) end},
        {2, fun() -> between(5, 300) end},
        {8, fun() -> (1 bsl one_of(get(exponents))) + between(-1, 1) end},
        {1, fun() -> between(0, 1 bsl between(1, 70)) end}
    ]).

introduce(['->', _, _] = Type, Scope, Size) ->
    {Parameters, Result} = types:unarrow(Type),
    {Taken, Left} = lists:split(max(between(1, length(Parameters)), between(1, length(Parameters))), Parameters),
    function(Taken, types:arrows(Left, Result), Scope, Size);
introduce([stream, Element] = Type, Scope, Size) ->
    Name = fresh("co_"),
    Locals = named(some(0, 2, fun() -> type(Scope, 0) end)),
    Inner = bind(Locals, Scope),
    Start = fun(S) -> applied(Name, [any(T, S, Size div 4) || {_, T} <- Locals]) end,
    Head = any(Element, Inner, Size div 3),
    Tail = fresh("x"),
    Body = one_of([['`', 'Next', Head, Start(Inner)],
                   ['let', [[{binder, Tail}, Start(Inner)]], ['`', 'Next', Head, Tail]],
                   ['`', 'Next', Head, any(Type, Inner, Size div 3)]]),
    [letrec, [[{binder, Name}, lambda(Locals, Body)]], Start(Scope)];
introduce(['%process', Result] = Type, Scope, Size) ->
    First = if Result =:= '%Z' -> '%Z'; true -> type(Scope, 0) end,
    weighted([
        {3, fun() -> ['%Process.bind', ['|probe:emit|', any('%Z', Scope, Size div 4)], function(['%Z'], Type, Scope, Size * 3 div 4)] end},
        {2, fun() -> ['%Process.bind', any(['%process', First], Scope, Size div 2), function([First], Type, Scope, Size div 2)] end}
    ]);
introduce(Type, Scope, Size) ->
    case constructors(Type, Scope) of
        [] -> none;
        All ->
            [Name | Fields] = one_of([C || [_, _ | _] = C <- All] ++ All),
            ['`', Name | arguments(Fields, Scope, Size)]
    end.

function(Parameters, Result, Scope, Size) ->
    Locals = named(Parameters),
    lambda(Locals, any(Result, bind(Locals, Scope), Size)).

%%% Calls

arguments(Types, Scope, Size) -> [argument(Type, Scope, Share) || {Type, Share} <- shares(Size, Types)].

arguments(Types, Instance, Scope, Size) ->
    arguments([case T of {upto, _, _} -> T; _ -> types:substitute(T, Instance) end || T <- Types], Scope, Size).

argument({upto, Limit, Type}, Scope, Size) ->
    case percent(40) of
        true -> reduced(any(Type, Scope, Size), Type, Limit + 1);
        false -> one_of([between(1, Limit), between(1, 4), Limit - between(0, Limit div 5)])
    end;
argument(Type, Scope, Size) ->
    any(Type, Scope, Size).

reduced(Value, '%Z', Bound) -> [one_of(['%Z.rem', '%Z.modulo']), Value, Bound];
reduced(Value, '%N', Bound) -> ['%N.modulo', Value, Bound];
reduced(Value, '%nat', Bound) -> ['%Nat.modulo', Value, Bound];
reduced(Value, '%int63', Bound) -> ['%PrimInt63.mod', Value, Bound];
reduced(Value, '%positive', Bound) -> ['%Pos.min', Value, Bound].

%% Gives a function as many arguments as leave the type, which may be fewer than it has or, through a
%% type variable, more. Functions that fit only because they fit any type are chosen less often.
call(Signatures, Type, Scope, Size) ->
    Generic = percent(25),
    Fits = [{Name, Taken, Bindings}
            || {Name, Variables, Parameters, Result} <- Signatures,
               Generic orelse not is_map_key(Result, Variables) orelse Signatures =:= Scope#scope.own,
               {Taken, Bindings} <- fits(Parameters, Result, Type, Variables)],
    case Fits of
        [] -> none;
        _ ->
            {Name, Taken, Bindings} = one_of(Fits),
            Chosen = maps:map(fun(_, free) -> type(Scope, between(0, 1)); (_, T) -> T end, Bindings),
            applied(Name, arguments(Taken, Chosen, Scope, Size))
    end.

fits(Parameters, Result, Type, Variables) ->
    Most = length(Parameters),
    Least = max(0, Most - length(element(1, types:unarrow(Type)))),
    [{Taken, Bindings}
     || Count <- lists:seq(Least, Most),
        {Taken, Left} <- [lists:split(Count, Parameters)],
        Bindings <- [types:match(types:arrows(Left, Result), Type, Variables)], Bindings =/= none].

pipeline(Type, Scope, Size) ->
    OnLists = [Signature || {_, _, Parameters, Result} = Signature <- Scope#scope.library ++ Scope#scope.builtins,
                            lists:any(fun(T) -> is_list(T) andalso hd(T) =:= list end, [Result | Parameters])],
    call(OnLists, Type, Scope, Size).

call_local(Type, Scope, Size) ->
    call([{Name, #{}, Parameters, Result}
          || {Name, ['->', _, _] = T} <- Scope#scope.locals, {Parameters, Result} <- [types:unarrow(T)]],
         Type, Scope, Size).

%% A recursive call. One of its arguments is {smaller, Name}; each other is {Parameter, Type}, and is
%% often passed on unchanged.
recur(Type, Scope, Size) ->
    choose(Scope#scope.recursive, fun({Name, Arguments, Result} = Call) ->
        Rest = Scope#scope{recursive = lists:delete(Call, Scope#scope.recursive)},
        Argument = fun({smaller, Part}) -> Part;
                      ({Same, T}) -> case percent(40) of true -> Same; false -> any(T, Rest, Size div 2) end
                   end,
        Value = [Name | lists:map(Argument, Arguments)],
        case Result =:= Type andalso percent(55) of
            true -> Value;
            false -> continue(Value, Result, Type, Rest, Size div 2)
        end
    end).

%%% Binding and matching

%% Binds or matches Value, and goes on to make a Type.
continue(Value, ValueType, Type, Scope, Size) ->
    case constructors(ValueType, Scope) =/= [] andalso not lists:member(ValueType, types:numbers()) andalso percent(60) of
        true -> match(Value, ValueType, Type, Scope, Size);
        false ->
            [{Name, _}] = Locals = named([ValueType]),
            ['let', [[{binder, Name}, Value]], using(Name, ValueType, Type, bind(Locals, Scope), Size)]
    end.

%% An expression that probably depends on the variable.
using(Name, Own, Type, Scope, Size) when Size > 1 ->
    {typed, Type, weighted([{3, fun() -> eliminate(Name, Own, Type, Scope, Size - 1) end},
                            {2, fun() -> any(Type, Scope, Size) end}])};
using(_, _, Type, Scope, Size) ->
    any(Type, Scope, Size).

eliminate(Name, ['->', _, _] = Own, Type, Scope, Size) ->
    {Parameters, Result} = types:unarrow(Own),
    {Taken, Left} = lists:split(between(1, length(Parameters)), Parameters),
    continue([Name | arguments(Taken, Scope, Size div 3)], types:arrows(Left, Result), Type, Scope, Size * 2 div 3);
eliminate(Name, [list, Element], Type, Scope, Size) when Size rem 3 > 0 ->
    [fold_left, function([Type, Element], Type, Scope, Size * 2 div 3), Name, any(Type, Scope, Size div 3)];
eliminate(Name, Own, '%Z', Scope, Size) when Size rem 2 > 0, Own =:= '%Z' ->
    [one_of(['%Z.add', '%Z.sub', '%Z.lxor']), Name, any('%Z', Scope, Size)];
eliminate(Name, Own, Type, Scope, Size) ->
    case lists:member(Own, types:numbers()) andalso percent(75) of
        true -> none;
        false -> match(Name, Own, Type, Scope, Size)
    end.

use_local(Type, Scope, Size) ->
    choose(Scope#scope.locals, fun({Name, Own}) -> eliminate(Name, Own, Type, Scope, Size) end).

local(Type, Scope, Size) ->
    Own = type(Scope, 2),
    continue(any(Own, Scope, Size div 2), Own, Type, Scope, Size div 2).

match_any(Type, Scope, Size) ->
    Own = type(Scope, 1),
    case constructors(Own, Scope) of
        [] -> none;
        _ -> match(any(Own, Scope, Size div 2), Own, Type, Scope, Size div 2)
    end.

match(Subject, Own, Type, Scope, Size) ->
    case constructors(Own, Scope) of
        [] -> none;
        All ->
            Listed = case percent(20) of true -> All -- [one_of(All), one_of(All)]; false -> All end,
            Share = Size div length(All),
            [match, Subject | [branch(C, Scope, fun(S, _) -> any(Type, S, Share) end) || C <- [hd(All) || Listed =:= []] ++ Listed]] ++
                [['_', any(Type, Scope, Share)] || Listed =/= All, length(All) > 1]
    end.

branch([Constructor | Fields], Scope, Body) ->
    Locals = named(Fields),
    [[Constructor | binders(Locals)], Body(bind(Locals, Scope), Locals)].

numbers_in(Scope) -> [Local || {_, T} = Local <- Scope#scope.locals, lists:member(T, types:numbers())].

%% Tests a variable, so that the branches know its range.
compare(Type, Scope, Size) ->
    choose(numbers_in(Scope), fun({Name, Own}) -> test(Name, Own, Type, Scope, Size) end).

test(Name, Own, Type, Scope, Size) ->
    {Test, Result} = one_of([{F, R} || {F, _, [T, T], R} <- Scope#scope.builtins, T =:= Own, R =:= '%bool' orelse R =:= comparison]),
    Other = {typed, Own, one_of([number(Own), number(Own), leaf(Own, Scope, 0)])},
    match([Test | one_of([[Name, Other], [Other, Name]])], Result, Type, bind([{Name, Own}], Scope), Size).

%% Computes a number whose range is partly known, and tests it near the ends of that range.
ranged(Type, Scope, Size) ->
    Own = one_of(['%Z', '%Z', '%Z' | [T || {_, T} <- numbers_in(Scope)]]),
    [{Name, _}] = Locals = named([Own]),
    Inner = bind(Locals, Scope),
    ['let', [[{binder, Name}, formula(Own, Scope, one_of([1, 1, 2, 3]))]],
     if Own =:= Type, Size rem 2 =:= 0 -> formula(Own, Inner, 2); true -> test(Name, Own, Type, Inner, Size) end].

%% Nothing but operators, variables and constants. Many operands are cut down to a small range.
formula(Type, Scope, 0) ->
    Variables = [Name || {Name, T} <- Scope#scope.locals, T =:= Type],
    Operand = if Variables =:= [] -> number(Type); true -> early(Variables) end,
    {typed, Type, case percent(50) of true -> reduced(Operand, Type, between(2, 6)); false -> Operand end};
formula(Type, Scope, Depth) ->
    Operators = [{Name, Second} || {Name, _, [T, Second], T} <- Scope#scope.builtins, T =:= Type],
    Narrowing = [Operator || {Name, _} = Operator <- Operators, re:run(atom_to_list(Name), "mod|rem|land") =/= nomatch],
    {Name, Second} = one_of(Narrowing ++ Operators),
    Right = case {Second, percent(55)} of
        {{upto, _, _}, _} -> argument(Second, Scope, 0);
        {_, true} -> {typed, Type, number(Type)};
        {_, false} -> formula(Type, Scope, 0)
    end,
    {typed, Type, [Name, formula(Type, Scope, Depth - 1), Right]}.

%% Literal patterns: as they are, or as the nest of matches that Coq makes of them.
match_literals(Type, Scope, Size) ->
    choose(numbers_in(Scope), fun({Name, Own}) ->
        Values = lists:usort(some(1, 3, fun() -> between(case Own of '%Z' -> -3; '%positive' -> 1; _ -> 0 end, 5) end)),
        Cases = [[Value, any(Type, Scope, Size div 4)] || Value <- Values],
        case Own =:= '%int63' orelse percent(20) of
            true -> [match, Name | Cases] ++ [['_', any(Type, Scope, Size div 4)]];
            false -> nest(Name, Own, Cases, any(Type, Scope, min(Size, 3)), Scope)
        end
    end).

nest(_, _, [], Otherwise, _) ->
    Otherwise;
nest(Name, Own, Cases, Otherwise, Scope) ->
    Branch = fun([Constructor | _] = C) ->
        Under = [[Fields, Body] || [Value, Body] <- Cases, [Found | Fields] <- [evaluator:view(C, Value)], Found =:= Constructor],
        branch(C, Scope, fun(_, [{Part, T}]) -> nest(Part, T, [[V, Body] || [[V], Body] <- Under], Otherwise, Scope);
                            (_, []) -> hd([Body || [_, Body] <- Under] ++ [Otherwise])
                         end)
    end,
    [match, Name | lists:map(Branch, constructors(Own, Scope))].

%% A costly call, which must not move under a lambda that follows it.
after_work(Type, Scope, Size) ->
    [{Name, _}] = Locals = named(['%Z']),
    ['let', [[{binder, Name}, ['|probe:work|', any('%Z', Scope, 2)]]], any(Type, bind(Locals, Scope), Size)].

%% Casts, computed functions, and branches that a proof rules out.
oddity(Type, Scope, Size) ->
    Other = type(Scope, 1),
    weighted([
        {1, fun() -> ['#cast', any(Type, Scope, Size)] end},
        {3, fun() -> [any(['->', Other, Type], Scope, Size * 2 div 3), any(Other, Scope, Size div 3)] end},
        {1, fun() -> [match, ['%Z.leb', 0, ['%Z.abs', any('%Z', Scope, 2)]],
                      [['%true'], any(Type, Scope, Size)], [['%false'], [error, '"absurd case"']]] end}
    ]).

%%% Fixpoints

loop(Type, Scope, Size) ->
    Result = one_of([Type, Type, type(Scope, 1) | lists:sublist(Scope#scope.favoured, 2)]),
    [{Name, Parameters, _} | _] = Group = fixpoints("go", Result, Scope, Size * 2 div 3),
    Call = [Name | arguments(Parameters, Scope, Size div 3)],
    [letrec, [[{binder, Own}, Body] || {Own, _, Body} <- Group],
     if Result =:= Type -> Call; true -> continue(Call, Result, Type, Scope, Size div 4) end].

%% One function, or several that call each other, as [{Name, Parameters, Body}].
fixpoints(Prefix, Result, Scope, Size) ->
    Element = type(Scope, 0),
    Trees = [T || T <- Scope#scope.favoured, is_atom(T), not lists:member(T, types:numbers()),
                  lists:any(fun(C) -> lists:member(T, C) end, constructors(T, Scope))],
    Shrinking = one_of([{upto, 5, '%nat'}, {upto, 5, '%nat'}, [list, Element], [list, Element],
                        one_of(['%positive', [tree, Element]]) | Trees]),
    Others = fun(Most) -> some(0, Most, fun() -> one_of([Result, type(Scope, 1)]) end) end,
    {Before, After} = {Others(1), Others(2)},
    Names = [fresh(Prefix) || _ <- lists:seq(1, one_of([1, 1, 1, 1, 2, 2, 3]))],
    [{Name, Before ++ [Shrinking | After],
      fixpoint(Names, named(Before), types:substitute(Shrinking, #{}), named(After), Result, Scope, Size div length(Names))}
     || Name <- Names].

fixpoint(Names, Before, Shrinking, After, Result, Scope, Size) ->
    [{Subject, _}] = Matched = named([Shrinking]),
    %% The later parameters may be taken inside the match, as in a monad or a convoy.
    {Early, Late} = lists:split(case percent(80) of true -> length(After); false -> 0 end, After),
    Body = fun(Inner, Fields) ->
        Calls = [{one_of(Names), Before ++ [{smaller, Part} | After], Result}
                 || {Part, T} <- Fields, T =:= Shrinking, _ <- lists:seq(1, one_of([1, 1, 2]))],
        Step = bind(Late, Inner#scope{recursive = Calls}),
        lambda(Late, case Calls =/= [] andalso percent(40) of
            true -> {typed, Result, recur(Result, Step, Size)};
            false -> any(Result, Step, if Calls =:= [] -> Size div 4; true -> Size end)
        end)
    end,
    Locals = Before ++ Matched ++ Early,
    lambda(Locals, [match, Subject | [branch(C, bind(Locals, Scope), Body) || C <- constructors(Shrinking, Scope)]]).
