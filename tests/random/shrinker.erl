%% Makes a failing module as small as it can while it still fails: first fewer calls, then simpler
%% expressions. Every step keeps types and scopes right.
-module(shrinker).
-export([shrink/3, within/1]).

shrink(Forms, Calls, Fails) ->
    Fewer = fewer_calls(Calls, length(Calls) div 2, fun(Kept) -> Fails(Forms, Kept) end),
    {simplify(Forms, Fewer, Fails), Fewer}.

fewer_calls(Calls, 0, _) ->
    Calls;
fewer_calls(Calls, Step, Fails) ->
    Candidates = [Calls -- lists:sublist(Calls, From, Step) || From <- lists:seq(1, length(Calls), Step)],
    case lists:search(Fails, Candidates) of
        {value, Kept} -> fewer_calls(Kept, min(Step, length(Kept) div 2), Fails);
        false -> fewer_calls(Calls, Step div 2, Fails)
    end.

simplify(Forms, Calls, Fails) ->
    %% The library has no marks, and stays because simpler expressions may need it.
    Needed = sexp:needed(Forms, Calls),
    Kept = [Form || Form <- Forms, lists:member(Form, Needed) orelse Form =:= sexp:unmarked(Form)],
    case sweep(Kept, fun(Candidate) -> Fails(Candidate, Calls) end) of
        Kept -> Kept;
        Simpler -> simplify(Simpler, Calls, Fails)
    end.

%% Tries to replace each expression in turn, from the outside in.
sweep({typed, Type, Inner} = Expression, Fails) ->
    Smaller = [{weight(E), E} || E <- least(Type) ++ parts(Type, Inner), weight(E) < weight(Expression)],
    case lists:search(Fails, [E || {_, E} <- lists:usort(Smaller)]) of
        {value, Replacement} -> sweep(Replacement, Fails);
        false -> {typed, Type, sweep(Inner, fun(E) -> Fails({typed, Type, E}) end)}
    end;
sweep([Head | Tail], Fails) ->
    New = sweep(Head, fun(E) -> Fails([E | Tail]) end),
    [New | sweep(Tail, fun(Es) -> Fails([New | Es]) end)];
sweep(Leaf, _) ->
    Leaf.

weight(Expression) -> length(lists:flatten([sexp:unmarked(Expression)])).

least('%bool') -> [['`', '%true'], ['`', '%false']];
least('%unit') -> [['`', '%tt']];
least(comparison) -> [['`', 'Eq']];
least([list, _]) -> [['`', 'Nil']];
least([tree, _]) -> [['`', 'Leaf']];
least([option, _]) -> [['`', 'None']];
least(['%prod', A, B]) -> [['`', '%pair', X, Y] || [X | _] <- [least(A)], [Y | _] <- [least(B)]];
least(['->', _, Result]) -> [[lambda, ['_'], X] || X <- least(Result)];
least(['%process', Result]) -> [['%Process.ret', X] || X <- least(Result)];
least(Type) -> [1 || numbers:is_type(Type)].

%% The expressions of this type within Whole that use none of its other binders.
parts(Type, Whole) ->
    Binders = fun(Tree) -> [Name || {binder, Name} <- within(Tree)] end,
    All = Binders(Whole),
    [Part || {typed, T, _} = Part <- within(Whole), T =:= Type,
             Outside <- [All -- Binders(Part)], Outside -- sexp:atoms(Part) =:= Outside].

%% The marked expressions, binders and leaves of a tree.
within({typed, _, Inner} = Expression) -> [Expression | within(Inner)];
within(Trees) when is_list(Trees) -> lists:flatmap(fun within/1, Trees);
within(Leaf) -> [Leaf].
