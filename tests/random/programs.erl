%% Makes a module of random programs from a seed. Each has its own types, values and functions, and
%% one export, with arguments to call it on.
-module(programs).
-export([library/1, module/3]).
-import(chance, [between/2, percent/1, one_of/1, weighted/1, some/3]).
-import(scope, [fresh/1, named/1, bind/2, lambda/2, type/2]).
-include("scope.hrl").

-define(CALLS, 12).

%% The forms of library.sexp and of the builtins, and the scope that they make.
library(Forms) ->
    Builtins = [signature(Name, Parameters, Result) || {Name, Parameters, Result, _} <- builtins:all()],
    Declared = [signature(Name, Parameters, Result)
                || [declare, Name, Type] <- Forms, {Parameters, Result} <- [types:unarrow(types:parse(Type))]],
    Models = [{lists:keyfind(Name, 1, Declared), Body}
              || [define, Name, Body] <- Forms, lists:keymember(Name, 1, Declared),
                 lists:member(Name, sexp:atoms(Body)), not lists:prefix("co_", atom_to_list(Name))],
    Axioms = [definition(Signature, [error, '"AXIOM TO BE REALIZED"']) || Signature <- Builtins],
    Scope = #scope{library = Declared, builtins = Builtins, models = Models, data = data(Forms)},
    {Forms ++ lists:append(Axioms), Scope}.

data(Forms) -> maps:from_list([{Name, Definition} || [inductive, Name | Definition] <- Forms]).

signature(Name, Parameters, Result) ->
    Variables = types:variables(types:arrows(Parameters, Result)),
    {Name, maps:from_keys(Variables, free), Parameters, Result}.

definition({Name, _, Parameters, Result}, Body) ->
    [[declare, Name, types:arrows(Parameters, Result)], [define, Name, Body]].

%% Gives the forms and the calls, [{Export, Arguments}]. Effects, and structures that are Open to
%% Erlang, each make the translator careful in the whole module, so half the modules have neither.
module({Library, Scope}, Seed, Count) ->
    rand:seed(exsss, Seed),
    put(names, 1),
    {Effects, Open} = {percent(25), percent(35)},
    Programs = [program(Library, Scope#scope{effects = Effects}, Open) || _ <- lists:seq(1, Count)],
    {Forms, Calls} = lists:unzip(Programs),
    {Library ++ lists:append(Forms), lists:append(Calls)}.

%% Tries again until the evaluator can finish some call.
program(Library, Outer, Open) ->
    {Forms, Calls} = candidate(Outer, Open),
    Globals = evaluator:globals(Library ++ sexp:unmarked(Forms)),
    case [Call || {Name, Arguments} = Call <- Calls, evaluator:call(Globals, Name, Arguments) =/= costly] of
        [] -> program(Library, Outer, Open);
        Finished -> {Forms, Finished}
    end.

candidate(Outer, Open) ->
    numbers:choose_edges(),
    Makers = some(0, 1, fun() -> fun inductive/1 end) ++ some(0, 2, fun() -> fun top_level/1 end),
    {Forms, Scope} = lists:mapfoldl(fun(Make, S) -> Make(S) end, themed(Outer), Makers),
    Parameters = some(1, 3, fun() -> first_order(Scope, Open) end),
    Locals = named(Parameters),
    {Result, Body} = result(bind(Locals, Scope), Open),
    Name = fresh("run"),
    Call = fun() -> {Name, [evaluator:closed(expressions:literal(T, Scope, 4)) || T <- Parameters]} end,
    {lists:append(Forms) ++ definition(signature(Name, Parameters, Result), lambda(Locals, Body)),
     lists:usort(some(?CALLS, ?CALLS, Call))}.

%% An even mix of everything would seldom hold enough of one thing to reach the deeper rewrites.
themed(Scope) ->
    Number = one_of(numbers:types()),
    Pair = ['%prod', '%Z', '%Z'],
    {Theme, Type} = one_of([
        {anything, Number},
        {numbers, Number},
        {lists, [list, one_of(['%Z', [list, '%Z']])]},
        {loops, one_of([Pair, [option, Pair]])},
        {functions, types:arrows(lists:duplicate(between(1, 3), '%Z'), '%Z')}
    ]),
    Scope#scope{theme = Theme, favoured = lists:duplicate(between(0, 5), Type)}.

some_size() -> one_of([8, 12, 16, 24, 32]).

inductive(#scope{data = Data, favoured = Favoured} = Scope) ->
    Name = fresh("t"),
    %% Constructors of one size are the hardest to tell apart once they have lost their tags.
    {Least, Most} = one_of([{0, 2}, {0, 4}, {1, 2}, {2, 2}, {2, 2}]),
    Constructor = fun(Field) -> [fresh("C") | some(Least, Most, Field)] end,
    AnyField = fun() -> one_of([Name, type(Scope, 0), type(Scope, 1)]) end,
    Others = some(0, 3, fun() -> Constructor(AnyField) end),
    Finite = Constructor(fun() -> type(Scope, 1) end),
    %% Coq would have unboxed a type with one constructor of one field.
    Padded = Finite ++ ['%Z' || length(Finite) =:= 2, Others =:= []],
    Form = [inductive, Name, [] | one_of([[Padded | Others], Others ++ [Padded]])],
    {[Form], Scope#scope{data = maps:merge(Data, data([Form])),
                         favoured = [Name, Name, Name, [list, Name] | Favoured]}}.

top_level(Scope) ->
    Defined = weighted([
        {4, fun() -> function([], Scope) end},
        {1, fun() -> function(['\'r'], Scope#scope{favoured = ['\'r', '\'r', '\'r']}) end},
        {1, fun() -> lookalike(one_of(Scope#scope.models), fresh("f")) end},
        {4, fun() -> fixpoints(type(Scope, 1), Scope) end}
    ]),
    {lists:append([definition(Signature, Body) || {Signature, Body} <- Defined]),
     Scope#scope{own = [Signature || {Signature, _} <- Defined] ++ Scope#scope.own}}.

%% With no parameters it is a value.
function(Given, Scope) ->
    Parameters = Given ++ some(0, 3, fun() -> type(Scope, 1) end),
    Result = type(Scope, 1),
    Locals = named(Parameters),
    Body = expressions:any(Result, bind(Locals, Scope), some_size()),
    [{signature(fresh("f"), Parameters, Result), lambda(Locals, Body)}].

fixpoints(Result, Scope) ->
    [{signature(Name, Parameters, Result), Body}
     || {Name, Parameters, Body} <- recursion:fixpoints("f", Result, Scope, some_size())].

%% A copy of a library function with a slip or two, which must not be taken for the original.
lookalike({{Model, _, _, _} = Signature, Body}, Name) -> [{setelement(1, Signature, Name), copy(Body, Model, Name)}].

copy(Model, Model, Name) ->
    Name;
copy(Items, Model, Name) when is_list(Items) ->
    Copy = [copy(Item, Model, Name) || Item <- Items],
    case percent(35) of true -> slip(Copy); false -> Copy end;
copy(Leaf, _, _) ->
    Leaf.

slip(['`', '%true']) -> ['`', '%false'];
slip(['`', '%false']) -> ['`', '%true'];
slip(['`', '%O'] = Zero) -> ['`', '%S', Zero];
slip(['`', '%S', Smaller]) -> Smaller;
slip(['`', 'Cons', _, Tail]) -> Tail;
slip([negb, Operand]) -> Operand;
slip(['%Nat.sub', A, B]) -> ['%Nat.sub', B, A];
slip(Other) -> Other.

%% A type whose values Erlang can make and compare; a number, unless the module is Open.
first_order(Scope, false) ->
    one_of(['%Z' | lists:filter(fun numbers:is_type/1, Scope#scope.favoured)]);
first_order(Scope, true) ->
    Type = type(Scope#scope{locals = []}, 1),
    case is_first_order(Type, numbers:types(), Scope) of
        true -> Type;
        false -> first_order(Scope, true)
    end.

is_first_order([stream, _], _, _) ->
    false;
is_first_order(Type, Known, Scope) ->
    Constructors = scope:constructors(Type, Scope),
    Fields = lists:flatmap(fun tl/1, Constructors),
    lists:member(Type, Known) orelse
        Constructors =/= [] andalso lists:all(fun(T) -> is_first_order(T, [Type | Known], Scope) end, Fields).

%% The export's type and body.
result(#scope{effects = true} = Scope, _) ->
    Type = ['%process', '%Z'],
    Main = expressions:any(Type, Scope, some_size()),
    {Type, [process_then, ['|probe:emit|', digests:of_definitions(Scope)], Main]};
result(Scope, Open) ->
    Type = first_order(Scope, Open),
    Main = expressions:any(Type, Scope, some_size()),
    {['%prod', '%Z', Type], ['`', '%pair', digests:of_definitions(Scope), Main]}.
