%% Makes a random expression of a given type and rough size. Each way of making one takes the type, the
%% scope and the size, and gives `none` where it does not apply.
-module(expressions).
-export([any/3, literal/3, argument/3, arguments/4, continue/4]).
-import(chance, [between/2, percent/1, one_of/1, early/1, weighted/1, some/3]).
-import(scope, [named/1, bind/2, local/3, branch/3, constructors/2, type/2]).
-include("scope.hrl").

any(Type, Scope, Size) when Size =< 1 ->
    {typed, Type, leaf(Type, Scope, 2)};
any(Type, Scope, Size) ->
    Ways = [{Weight, fun() -> Way(Type, Scope, Size - 1) end} || {Weight, Way} <- ways(Type, Scope, Size)],
    {typed, Type, weighted(Ways)}.

ways(Type, #scope{theme = Theme} = Scope, Size) ->
    Number = numbers:is_type(Type),
    Calling = fun(Signatures) -> fun(T, S, N) -> call(Signatures, T, S, N) end end,
    [{if Number -> 2; true -> 14 end, fun introduce/3},
     {if Number -> 26; true -> 6 end, Calling(Scope#scope.builtins)},
     {if Number -> 5; true -> 16 end, Calling(Scope#scope.library)},
     {10, Calling(Scope#scope.own)},
     {10, fun call_local/3},
     {if Theme =:= lists -> 70; true -> 1 end, fun pipeline/3},
     {16, fun recursion:recur/3},
     {min(Size div 6, 4) * if Theme =:= loops -> 10; true -> 1 end, fun recursion:loop/3},
     {10, fun use_local/3},
     {min(Size, 7), fun bind_any/3},
     {min(Size, 5), fun match_any/3},
     {min(Size div 2, 4), fun compare/3},
     {min(Size div 4, 1), fun match_literals/3},
     {if Theme =:= numbers -> 40; true -> 1 end, fun ranged/3},
     {if Theme =:= numbers -> 40; true -> 1 end, fun tight/3},
     {case Type of ['->' | _] -> 12; _ -> 1 end, fun after_work/3},
     {1, fun oddity/3}].

choose([], _) -> none;
choose(Items, Fun) -> Fun(early(Items)).

%%% Values

leaf(Type, Scope, Depth) ->
    weighted([
        {12, fun() -> choose([Name || {Name, T} <- Scope#scope.locals, T =:= Type], fun(Name) -> Name end) end},
        {5, fun() -> literal(Type, Scope, Depth) end}
    ]).

%% A value whose recursive constructors nest at most Depth deep.
literal(['->', _, _] = Type, Scope, _) ->
    introduce(Type, Scope, one_of([1, 1, 2]));
literal([stream, Element], Scope, _) ->
    [co_unfold, id, leaf(Element, Scope, 1)];
literal(['%process', Result], Scope, _) ->
    ['%Process.ret', any(Result, Scope, 0)];
literal(Type, Scope, Depth) ->
    case {numbers:is_type(Type), constructors(Type, Scope)} of
        {true, _} ->
            numbers:constant(Type);
        {_, []} ->
            none;
        {_, All} ->
            Finite = [C || C <- All, not lists:member(Type, C)],
            [Name | Fields] = one_of(if Depth > 0 -> All ++ (All -- Finite); true -> Finite end),
            ['`', Name | [{typed, F, leaf(F, Scope, Depth - 1)} || F <- Fields]]
    end.

introduce(['->', _, _] = Type, Scope, Size) ->
    {Parameters, Result} = types:unarrow(Type),
    Count = max(between(1, length(Parameters)), between(1, length(Parameters))),
    {Taken, Left} = lists:split(Count, Parameters),
    function(Taken, types:arrows(Left, Result), Scope, Size);
introduce([stream, _] = Type, Scope, Size) ->
    recursion:cofixpoint(Type, Scope, Size);
introduce(['%process', _] = Type, Scope, Size) ->
    Bind = fun(First, Result) -> ['%Process.bind', First, function([Result], Type, Scope, Size * 2 div 3)] end,
    Other = type(Scope, 0),
    weighted([
        {3, fun() -> Bind(['|probe:emit|', any('%Z', Scope, Size div 4)], '%Z') end},
        {2, fun() -> Bind(any(['%process', Other], Scope, Size div 2), Other) end}
    ]);
introduce(Type, Scope, Size) ->
    All = constructors(Type, Scope),
    choose([C || [_, _ | _] = C <- All] ++ All,
           fun([Name | Fields]) -> ['`', Name | arguments(Fields, #{}, Scope, Size)] end).

function(Parameters, Result, Scope, Size) ->
    Locals = named(Parameters),
    scope:lambda(Locals, any(Result, bind(Locals, Scope), Size)).

%%% Calls

%% Instance gives the type variables their values.
arguments(Types, Instance, Scope, Size) ->
    [argument(case Type of {upto, _, _} -> Type; _ -> types:substitute(Type, Instance) end, Scope, Share)
     || {Type, Share} <- chance:shares(Size, Types)].

argument({upto, Limit, Type}, Scope, Size) ->
    case percent(40) of
        true -> numbers:reduced(any(Type, Scope, Size), Type, Limit + 1);
        false -> one_of([between(1, Limit), between(1, 4), Limit - between(0, Limit div 5)])
    end;
argument(Type, Scope, Size) ->
    any(Type, Scope, Size).

%% Gives a function as many arguments as leave the type, which may be fewer than it has or, through a
%% type variable, more. Functions that fit only because they fit any type are chosen less often.
call(Signatures, Type, Scope, Size) ->
    Generic = percent(25) orelse Signatures =:= Scope#scope.own,
    Fits = [{Name, Taken, Bindings}
            || {Name, Variables, Parameters, Result} <- Signatures,
               Generic orelse not is_map_key(Result, Variables),
               {Taken, Bindings} <- fits(Parameters, Result, Type, Variables)],
    case Fits of
        [] -> none;
        _ ->
            {Name, Taken, Bindings} = one_of(Fits),
            Instance = maps:map(fun(_, free) -> type(Scope, between(0, 1)); (_, T) -> T end, Bindings),
            scope:applied(Name, arguments(Taken, Instance, Scope, Size))
    end.

fits(Parameters, Result, Type, Variables) ->
    Most = length(Parameters),
    Least = max(0, Most - length(element(1, types:unarrow(Type)))),
    [{Taken, Bindings}
     || Count <- lists:seq(Least, Most),
        {Taken, Left} <- [lists:split(Count, Parameters)],
        Bindings <- [types:match(types:arrows(Left, Result), Type, Variables)], Bindings =/= none].

pipeline('%Z', Scope, Size) when Size rem 4 =:= 0 ->
    Front = [range | arguments(['%Z', {upto, 5, '%nat'}], #{}, Scope, Size div 3)],
    [digest, id, [append, Front, any([list, '%Z'], Scope, Size div 2)]];
pipeline(Type, Scope, Size) ->
    call([Signature || {_, _, Parameters, Result} = Signature <- Scope#scope.library ++ Scope#scope.builtins,
                       [] =/= [T || [list, T] <- [Result | Parameters]]],
         Type, Scope, Size).

call_local(Type, Scope, Size) ->
    call([{Name, #{}, Parameters, Result}
          || {Name, ['->', _, _] = T} <- Scope#scope.locals, {Parameters, Result} <- [types:unarrow(T)]],
         Type, Scope, Size).

%%% Binding and matching

%% Matches or binds Value, and goes on to make a Type that probably depends on it.
continue({typed, Own, _} = Value, Type, Scope, Size) ->
    Use = fun(Name, Inner) ->
        {typed, Type, weighted([{3 * min(Size div 2, 1), fun() -> eliminate(Name, Own, Type, Inner, Size - 1) end},
                                {2, fun() -> any(Type, Inner, Size) end}])}
    end,
    weighted([{case numbers:is_type(Own) of true -> 0; false -> 3 end, fun() -> match(Value, Type, Scope, Size) end},
              {2, fun() -> local(Value, Scope, Use) end}]).

eliminate(Name, ['->', _, _] = Own, Type, Scope, Size) ->
    {Parameters, Result} = types:unarrow(Own),
    {Taken, Left} = lists:split(between(1, length(Parameters)), Parameters),
    Call = [Name | arguments(Taken, #{}, Scope, Size div 3)],
    continue({typed, types:arrows(Left, Result), Call}, Type, Scope, Size * 2 div 3);
eliminate(Name, [list, Element], Type, Scope, Size) when Size rem 3 > 0 ->
    [fold_left, function([Type, Element], Type, Scope, Size * 2 div 3), Name, any(Type, Scope, Size div 3)];
eliminate(Name, '%Z', '%Z', Scope, Size) when Size rem 2 > 0 ->
    [one_of(['%Z.add', '%Z.sub', '%Z.lxor']), Name, any('%Z', Scope, Size)];
eliminate(Name, Own, Type, Scope, Size) ->
    case numbers:is_type(Own) andalso percent(75) of
        true -> none;
        false -> match({typed, Own, Name}, Type, Scope, Size)
    end.

use_local(Type, Scope, Size) ->
    choose(Scope#scope.locals, fun({Name, Own}) -> eliminate(Name, Own, Type, Scope, Size) end).

bind_any(Type, Scope, Size) -> continue(any(type(Scope, 2), Scope, Size div 2), Type, Scope, Size div 2).

match_any(Type, Scope, Size) -> match(any(type(Scope, 1), Scope, Size div 2), Type, Scope, Size div 2).

match({typed, Own, _} = Subject, Type, Scope, Size) ->
    All = constructors(Own, Scope),
    Body = fun(_, Inner) -> any(Type, Inner, Size div length(All)) end,
    Omitted = case length(All) > 1 andalso percent(20) of
        true -> some(1, length(All) - 1, fun() -> one_of(All) end);
        false -> []
    end,
    case [branch(C, Scope, Body) || C <- All -- Omitted] ++ [['_', Body([], Scope)] || Omitted =/= []] of
        [] -> none;
        Branches -> [match, Subject | Branches]
    end.

%%% Tests of numbers

numbers_in(Scope) -> [Local || {_, T} = Local <- Scope#scope.locals, numbers:is_type(T)].

compare(Type, Scope, Size) ->
    choose(numbers_in(Scope), fun({Name, Own}) -> test(Name, Own, Type, Scope, Size) end).

%% Compares a variable, so that the branches know its range.
test(Name, Own, Type, Scope, Size) ->
    {Test, Result} = one_of([{F, R} || {F, _, [T, T], R} <- Scope#scope.builtins, T =:= Own,
                                       R =:= '%bool' orelse R =:= comparison]),
    Other = {typed, Own, one_of([numbers:constant(Own), numbers:constant(Own), leaf(Own, Scope, 0)])},
    Operands = one_of([[Name, Other], [Other, Name]]),
    match({typed, Result, [Test | Operands]}, Type, bind([{Name, Own}], Scope), Size).

%% Computes a number whose range is partly known, and uses that.
ranged(Type, Scope, Size) ->
    Own = one_of(['%Z', '%Z', '%Z' | [T || {_, T} <- numbers_in(Scope)]]),
    local(numbers:formula(Own, Scope, one_of([1, 1, 2, 3])), Scope,
          fun(_, Inner) when Own =:= Type, Size rem 2 =:= 0 -> numbers:formula(Own, Inner, 2);
             (Name, Inner) -> test(Name, Own, Type, Inner, Size)
          end).

tight(Type, Scope, _) -> numbers:tight([Name || {Name, '%Z'} <- Scope#scope.locals], Type).

%% Literal patterns: as they are, or as the nest of matches that Coq makes of them.
match_literals(Type, Scope, Size) ->
    choose(numbers_in(Scope), fun({Name, Own}) ->
        Least = maps:get(Own, #{'%Z' => -3, '%positive' => 1}, 0),
        Values = lists:usort(some(1, 3, fun() -> between(Least, 5) end)),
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
        Under = [Fields ++ [Body] || [Value, Body] <- Cases, [Found | Fields] <- [evaluator:view(C, Value)],
                                     Found =:= Constructor],
        branch(C, Scope, fun([{Part, T}], _) -> nest(Part, T, Under, Otherwise, Scope);
                            ([], _) -> hd(lists:append(Under) ++ [Otherwise])
                         end)
    end,
    [match, Name | lists:map(Branch, constructors(Own, Scope))].

%%% The rest

%% A costly call, which must not move under a lambda that follows it.
after_work(Type, Scope, Size) ->
    local({typed, '%Z', ['|probe:work|', any('%Z', Scope, 2)]}, Scope,
          fun(Name, _) when Type =:= ['->', '%Z', '%Z'] ->
                 Locals = named(['%Z']),
                 scope:lambda(Locals, ['%Z.sub', Name, any('%Z', bind(Locals, Scope), Size)]);
             (_, Inner) -> any(Type, Inner, Size)
          end).

%% Casts, computed functions, and branches that a proof rules out.
oddity(Type, Scope, Size) ->
    Other = type(Scope, 1),
    weighted([
        {1, fun() -> ['#cast', any(Type, Scope, Size)] end},
        {3, fun() -> [any(['->', Other, Type], Scope, Size * 2 div 3), any(Other, Scope, Size div 3)] end},
        {1, fun() -> [match, ['%Z.leb', 0, ['%Z.abs', any('%Z', Scope, 2)]],
                      [['%true'], any(Type, Scope, Size)], [['%false'], [error, '"absurd case"']]] end}
    ]).
