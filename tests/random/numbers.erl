%% Random constants near the places where arithmetic changes, and dense formulas.
-module(numbers).
-export([types/0, is_type/1, choose_edges/0, constant/1, reduced/3, formula/3, tight/2]).
-import(chance, [between/2, percent/1, one_of/1, early/1, weighted/1, some/3]).
-include("scope.hrl").

types() -> ['%Z', '%nat', '%N', '%positive', '%int63'].

is_type(Type) -> lists:member(Type, types()).

%% With few powers of two in a program, its constants and arguments often meet.
choose_edges() ->
    put(exponents, some(2, 2, fun() -> one_of([2, 3, 3, 4, 8, 16, 31, 32, 32, 58, 59, 60, 61, 62, 63, 64]) end)).

constant('%Z') -> one_of([1, 1, -1]) * constant('%nat');
constant('%positive') -> max(1, constant('%nat'));
constant('%int63') -> constant('%Z') band (1 bsl 63 - 1);
constant(_) ->
    weighted([
        {10, fun() -> between(0, 4) end},
        {2, fun() -> between(5, 300) end},
        {8, fun() -> (1 bsl one_of(get(exponents))) + between(-1, 1) end},
        {1, fun() -> between(0, 1 bsl between(1, 70)) end}
    ]).

%% Cuts a number down to a small range.
reduced(Value, '%Z', Bound) -> [one_of(['%Z.rem', '%Z.modulo']), Value, Bound];
reduced(Value, '%N', Bound) -> ['%N.modulo', Value, Bound];
reduced(Value, '%nat', Bound) -> ['%Nat.modulo', Value, Bound];
reduced(Value, '%int63', Bound) -> ['%PrimInt63.mod', Value, Bound];
reduced(Value, '%positive', Bound) -> ['%Pos.min', Value, Bound].

%% One operation on integers of tiny ranges, whose every end the calls are likely to reach.
tight(Names, Type) when Names =:= []; Type =/= '%Z' ->
    none;
tight(Names, Type) ->
    Operand = fun() -> [one_of(['%Z.modulo', '%Z.modulo', '%Z.rem']), one_of(Names), between(2, 5)] end,
    Operator = one_of(['%Z.div', '%Z.modulo', '%Z.quot', '%Z.lor', '%Z.lxor', '%Z.land', '%Z.sub', '%Z.mul']),
    Value = [Operator, Operand(), one_of([Operand(), between(1, 4)])],
    {typed, Type, [one_of(['%Z.min', '%Z.max', '%Z.modulo']), Value, between(2, 5)]}.

%% Nothing but operators, variables and constants, so that the optimiser can follow the ranges.
formula(Type, Scope, 0) ->
    Variables = [Name || {Name, T} <- Scope#scope.locals, T =:= Type],
    Operand = if Variables =:= [] -> constant(Type); true -> early(Variables) end,
    {typed, Type, one_of([Operand, reduced(Operand, Type, between(2, 6))])};
formula(Type, Scope, Depth) ->
    All = [{Name, Second} || {Name, _, [T, Second], T} <- Scope#scope.builtins, T =:= Type],
    Favoured = [Pair || {Name, _} = Pair <- All, re:run(atom_to_list(Name), "mod|rem|land|or$") =/= nomatch],
    {Operator, Second} = one_of(Favoured ++ All),
    Right = case {Second, percent(55)} of
        {{upto, _, _}, _} -> expressions:argument(Second, Scope, 0);
        {_, true} -> {typed, Type, constant(Type)};
        {_, false} -> formula(Type, Scope, 0)
    end,
    {typed, Type, [Operator, formula(Type, Scope, Depth - 1), Right]}.
