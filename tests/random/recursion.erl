%% Random fixpoints and cofixpoints. Recursion is structural and corecursion is guarded.
-module(recursion).
-export([loop/3, fixpoints/4, recur/3, cofixpoint/3]).
-import(chance, [percent/1, one_of/1, some/3]).
-import(scope, [fresh/1, named/1, bind/2, lambda/2, constructors/2, type/2]).
-import(expressions, [any/3]).
-include("scope.hrl").

loop(Type, Scope, Size) ->
    Result = one_of([Type, Type, type(Scope, 1) | lists:sublist(Scope#scope.favoured, 2)]),
    [{Name, Parameters, _} | _] = Group = fixpoints("go", Result, Scope, Size * 2 div 3),
    Call = [Name | expressions:arguments(Parameters, #{}, Scope, Size div 3)],
    [letrec, [[{binder, Own}, Body] || {Own, _, Body} <- Group],
     if Result =:= Type -> Call; true -> expressions:continue({typed, Result, Call}, Type, Scope, Size div 4) end].

%% One function, or several that call each other, as [{Name, Parameters, Body}].
fixpoints(Prefix, Result, Scope, Size) ->
    Element = type(Scope, 0),
    Own = [T || T <- Scope#scope.favoured, is_atom(T), not numbers:is_type(T),
                lists:member(T, lists:append(constructors(T, Scope)))],
    Shrinking = one_of([{upto, 5, '%nat'}, {upto, 5, '%nat'}, [list, Element], [list, Element],
                        one_of(['%positive', [tree, Element]]) | Own]),
    Others = fun(Most) -> some(0, Most, fun() -> one_of([Result, type(Scope, 1)]) end) end,
    {Before, After} = {Others(1), Others(2)},
    Names = [fresh(Prefix) || _ <- lists:seq(1, one_of([1, 1, 1, 1, 2, 2, 3]))],
    Parameters = {Before, types:substitute(Shrinking, #{}), After},
    [{Name, Before ++ [Shrinking | After], fixpoint(Names, Parameters, Result, Scope, Size div length(Names))}
     || Name <- Names].

fixpoint(Names, {TypesBefore, Shrinking, TypesAfter}, Result, Scope, Size) ->
    {Before, [{Subject, _}] = Matched, After} = {named(TypesBefore), named([Shrinking]), named(TypesAfter)},
    %% The later parameters may be taken inside the match, as in a monad or a convoy.
    {Early, Late} = case percent(80) of true -> {After, []}; false -> {[], After} end,
    Body = fun(Fields, Inner) ->
        Calls = [{one_of(Names), Before ++ [{smaller, Part} | After], Result}
                 || {Part, T} <- Fields, T =:= Shrinking, _ <- lists:seq(1, one_of([1, 1, 2]))],
        lambda(Late, step(Result, bind(Late, Inner#scope{recursive = Calls}), Size))
    end,
    Locals = Before ++ Matched ++ Early,
    Branches = [scope:branch(C, bind(Locals, Scope), Body) || C <- constructors(Shrinking, Scope)],
    lambda(Locals, [match, Subject | Branches]).

step(Result, #scope{recursive = []} = Scope, Size) ->
    any(Result, Scope, Size div 4);
step(Result, Scope, Size) ->
    case percent(40) of
        true -> {typed, Result, recur(Result, Scope, Size)};
        false -> any(Result, Scope, Size)
    end.

%% A recursive call. One of its arguments is {smaller, Name}; each other is a parameter, and is often
%% passed on unchanged.
recur(_, #scope{recursive = []}, _) ->
    none;
recur(Type, #scope{recursive = Calls} = Scope, Size) ->
    {Name, Arguments, Result} = Call = one_of(Calls),
    Rest = Scope#scope{recursive = lists:delete(Call, Calls)},
    Argument = fun({smaller, Part}) -> Part;
                  ({Same, T}) -> case percent(40) of true -> Same; false -> any(T, Rest, Size div 2) end
               end,
    Value = [Name | lists:map(Argument, Arguments)],
    case Result =:= Type andalso percent(55) of
        true -> Value;
        false -> expressions:continue({typed, Result, Value}, Type, Rest, Size div 2)
    end.

cofixpoint([stream, Element] = Type, Scope, Size) ->
    Name = fresh("co_"),
    Locals = named(some(0, 2, fun() -> type(Scope, 0) end)),
    Inner = bind(Locals, Scope),
    Start = fun(S) -> {typed, Type, scope:applied(Name, [any(T, S, Size div 4) || {_, T} <- Locals])} end,
    Next = fun(Tail) -> ['`', 'Next', any(Element, Inner, Size div 3), Tail] end,
    Body = chance:weighted([
        {1, fun() -> Next(Start(Inner)) end},
        {1, fun() -> scope:local(Start(Inner), Inner, fun(Tail, _) -> Next(Tail) end) end},
        {1, fun() -> Next(any(Type, Inner, Size div 3)) end}
    ]),
    [letrec, [[{binder, Name}, lambda(Locals, Body)]], Start(Scope)].
