%% Makes a module of random programs from a seed. Each has its own types, values and functions, and
%% one export, with arguments to call it on.
-module(programs).
-export([library/1, module/3, source/2]).
-import(chance, [between/2, percent/1, one_of/1, weighted/1, some/3]).
-import(expressions, [type/2, fresh/1]).
-include("scope.hrl").

%% The forms of library.sexp and of the builtins, and the scope that they make.
library(Forms) ->
    Builtins = [signature(Name, Parameters, Result) || {Name, Parameters, Result, _} <- builtins:all()],
    Declared = [signature(Name, Parameters, Result)
                || [declare, Name, Type] <- Forms, {Parameters, Result} <- [types:unarrow(types:parse(Type))]],
    Axioms = [definition(Signature, [error, '"AXIOM TO BE REALIZED"']) || Signature <- Builtins],
    Recursive = [{Signature, Body} || {Name, _, _, _} = Signature <- Declared, [define, Own, Body] <- Forms,
                                      Own =:= Name, lists:member(Name, sexp:atoms(Body)), not lists:prefix("co_", atom_to_list(Name))],
    {Forms ++ lists:append(Axioms), #scope{library = Declared, models = Recursive, builtins = Builtins, data = data(Forms)}}.

data(Forms) -> maps:from_list([{Name, Definition} || [inductive, Name | Definition] <- Forms]).

signature(Name, Parameters, Result) ->
    Variables = types:variables(types:arrows(Parameters, Result)),
    {Name, maps:from_keys(Variables, free), Parameters, Result}.

definition({Name, _, Parameters, Result}, Body) ->
    [[declare, Name, types:arrows(Parameters, Result)], [define, Name, Body]].

%% Gives the forms and the calls, [{Export, Arguments}]. Effects and structured arguments each make
%% the translator careful in the whole module, so most modules have neither.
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
    %% With few powers of two in a program, its constants and arguments often meet.
    put(exponents, some(2, 2, fun() -> one_of([2, 3, 3, 4, 8, 16, 31, 32, 32, 58, 59, 60, 61, 62, 63, 64]) end)),
    Number = one_of(types:numbers()),
    {Theme, Favourite} = one_of([{numbers, Number}, {anything, Number}, {lists, [list, one_of(['%Z', [list, '%Z']])]},
                                 {loops, one_of([['%prod', '%Z', '%Z'], [option, ['%prod', '%Z', '%Z']]])},
                                 {functions, types:arrows(some(1, 3, fun() -> '%Z' end), '%Z')}]),
    Themed = Outer#scope{theme = Theme, favoured = lists:duplicate(between(0, 5), Favourite)},
    Makers = some(0, 1, fun() -> fun inductive/1 end) ++ some(0, 2, fun() -> fun top_level/1 end),
    {Forms, Scope} = lists:mapfoldl(fun(Make, S) -> Make(S) end, Themed, Makers),
    Parameters = some(1, 3, fun() -> first_order(Scope, Open) end),
    Locals = [{fresh("x"), T} || T <- Parameters],
    {Result, Body} = result(expressions:bind(Locals, Scope), Open),
    Name = fresh("run"),
    Arguments = fun() -> [evaluator:closed(expressions:literal(T, Scope, 4)) || T <- Parameters] end,
    {lists:append(Forms) ++ definition({Name, #{}, Parameters, Result}, expressions:lambda(Locals, Body)),
     lists:usort(some(12, 12, fun() -> {Name, Arguments()} end))}.

some_size() -> one_of([8, 12, 16, 24, 32]).

inductive(Scope) ->
    Name = fresh("t"),
    Constructor = fun(Field) -> [fresh("C") | some(0, one_of([0, 2, 3, 4]), Field)] end,
    First = Constructor(fun() -> type(Scope, 1) end),
    Others = some(0, one_of([0, 2, 3]), fun() -> Constructor(fun() -> one_of([Name, type(Scope, 0), type(Scope, 1)]) end) end),
    %% Coq would have unboxed a type with one constructor of one field.
    Padded = First ++ ['%Z' || length(First) =:= 2, Others =:= []],
    Form = [inductive, Name, [] | one_of([[Padded | Others], Others ++ [Padded]])],
    {[Form], Scope#scope{data = maps:merge(Scope#scope.data, data([Form])), favoured = [Name, Name, Name, [list, Name] | Scope#scope.favoured]}}.

%% A value, a function, a polymorphic function, a lookalike or a group of fixpoints.
top_level(Scope) ->
    Function = fun(Given, Inner) ->
        Parameters = Given ++ some(0, 3, fun() -> type(Inner, 1) end),
        Result = type(Inner, 1),
        Locals = [{fresh("x"), T} || T <- Parameters],
        Body = expressions:any(Result, expressions:bind(Locals, Inner), some_size()),
        [{signature(fresh("f"), Parameters, Result), expressions:lambda(Locals, Body)}]
    end,
    Defined = weighted([
        {4, fun() -> Function([], Scope) end},
        {1, fun() -> Function(['\'r'], Scope#scope{favoured = ['\'r', '\'r', '\'r']}) end},
        {1, fun() ->
            {{Model, _, _, _} = Signature, Body} = one_of(Scope#scope.models),
            Name = fresh("f"),
            [{setelement(1, Signature, Name), lookalike(Body, Model, Name)}]
        end},
        {4, fun() ->
            Result = type(Scope, 1),
            [{signature(Name, Parameters, Result), Body} || {Name, Parameters, Body} <- expressions:fixpoints("f", Result, Scope, some_size())]
        end}
    ]),
    {lists:append([definition(Signature, Body) || {Signature, Body} <- Defined]),
     Scope#scope{own = [Signature || {Signature, _} <- Defined] ++ Scope#scope.own}}.

%% A copy of a library function with a slip or two, which must not be taken for the original.
lookalike(Model, Model, Name) ->
    Name;
lookalike(Items, Model, Name) when is_list(Items) ->
    Copy = [lookalike(Item, Model, Name) || Item <- Items],
    case percent(35) of true -> slip(Copy); false -> Copy end;
lookalike(Leaf, _, _) ->
    Leaf.

slip(['`', '%true']) -> ['`', '%false'];
slip(['`', '%false']) -> ['`', '%true'];
slip(['`', '%O'] = Zero) -> ['`', '%S', Zero];
slip(['`', '%S', Smaller]) -> Smaller;
slip(['`', 'Cons', _, Tail]) -> Tail;
slip([negb, Operand]) -> Operand;
slip(['%Nat.sub', A, B]) -> ['%Nat.sub', B, A];
slip(Other) -> Other.

first_order(Scope, false) ->
    one_of(['%Z' | [T || T <- Scope#scope.favoured, lists:member(T, types:numbers())]]);
first_order(Scope, true) ->
    Type = type(Scope#scope{locals = []}, 1),
    case is_first_order(Type, [], Scope) of
        true -> Type;
        false -> first_order(Scope, true)
    end.

is_first_order([stream, _], _, _) -> false;
is_first_order(Type, Seen, Scope) ->
    Constructors = types:constructors(Type, Scope#scope.data),
    lists:member(Type, Seen ++ types:numbers()) orelse
        Constructors =/= [] andalso
            lists:all(fun(Field) -> is_first_order(Field, [Type | Seen], Scope) end, lists:flatmap(fun tl/1, Constructors)).

%% The export's type and body. It calls each of the program's definitions, lest they be dead code.
result(#scope{effects = true} = Scope, _) ->
    Digest = fresh("x"),
    Type = ['%process', '%Z'],
    {Type, ['let', [[{binder, Digest}, digests(Scope)]],
            [process_then, ['|probe:emit|', Digest], expressions:any(Type, Scope, some_size())]]};
result(Scope, Open) ->
    Type = first_order(Scope, Open),
    {['%prod', '%Z', Type], ['`', '%pair', digests(Scope), expressions:any(Type, Scope, some_size())]}.

digests(Scope) ->
    Digest = fun({Name, Variables, Parameters, Result}) ->
        Instance = maps:map(fun(_, _) -> type(Scope, 0) end, Variables),
        Arguments = expressions:arguments(Parameters, Instance, Scope, 2 * length(Parameters)),
        digest(expressions:applied(Name, Arguments), types:substitute(Result, Instance), Scope, 3)
    end,
    mixed([Digest(Signature) || Signature <- Scope#scope.own]).

mixed([]) -> 0;
mixed([Digest]) -> Digest;
mixed([Digest | Rest]) -> {typed, '%Z', ['%Z.sub', Digest, mixed(Rest)]}.

%% An integer that depends on the value, down to some depth.
digest(Value, Type, Scope, Depth) -> {typed, '%Z', observe({typed, Type, Value}, Type, Scope, Depth)}.

observe(Value, '%Z', _, _) -> Value;
observe(Value, '%nat', _, _) -> ['%Z.of_nat', Value];
observe(Value, '%N', _, _) -> ['%Z.of_N', Value];
observe(Value, '%positive', _, _) -> ['`', '%Zpos', Value];
observe(Value, '%int63', _, _) -> ['%Uint63.to_Z', Value];
observe(_, _, _, 0) -> 1;
observe(Value, ['->', Parameter, Result], Scope, Depth) ->
    Name = fresh("x"),
    Use = fun() -> digest([Name, expressions:any(Parameter, Scope, 1)], Result, Scope, Depth) end,
    ['let', [[{binder, Name}, Value]], mixed(some(1, if Depth > 2 -> 2; true -> 1 end, Use))];
observe(Value, [list, Element], Scope, Depth) ->
    Name = fresh("x"),
    [digest, [lambda, [{binder, Name}], digest(Name, Element, Scope, Depth - 1)], Value];
observe(Value, [tree, Element], Scope, Depth) -> observe([elements, Value], [list, Element], Scope, Depth);
observe(Value, [stream, Element], Scope, Depth) -> observe([take, 3, Value], [list, Element], Scope, Depth);
observe(_, ['%process', _], _, _) -> 1;
observe(Value, Type, Scope, Depth) ->
    Fields = fun(_, []) -> between(2, 99);
                (_, Locals) -> mixed([digest(Name, T, Scope, if T =:= Type -> Depth div 2; true -> Depth - 1 end) || {Name, T} <- Locals])
             end,
    [match, Value | [expressions:branch(C, Scope, Fields) || C <- types:constructors(Type, Scope#scope.data)]].

%% The forms that the calls need, without marks.
source(Forms, Calls) ->
    Mentions = maps:groups_from_list(fun name/1, fun sexp:atoms/1, Forms),
    Owners = maps:from_list([{C, [[Name]]} || [inductive, Name, _ | Constructors] <- Forms, [C | _] <- Constructors]),
    Needed = reach([Name || {Name, _} <- Calls], maps:merge(Owners, Mentions), #{}),
    [sexp:unmarked(Form) || Form <- Forms, is_map_key(name(Form), Needed)].

name([_, Name | _]) -> Name.

reach([], _, Seen) -> Seen;
reach([Name | Rest], Mentions, Seen) when is_map_key(Name, Seen); not is_map_key(Name, Mentions) -> reach(Rest, Mentions, Seen);
reach([Name | Rest], Mentions, Seen) -> reach(lists:append(maps:get(Name, Mentions)) ++ Rest, Mentions, Seen#{Name => true}).
