%% The types of generated programs: choosing one, and writing it in Coq.
%%
%%   nat | 'Z' | term | {list, T} | {function, Arguments, Result}
%%   proof | sort             an argument or last field that extraction erases
%%   {data, Id, Arguments}    an inductive type, whose Id is {Module, Name}
%%   {opaque, Module, View}   Module.t, which Erlang sees only through `open` and `close`, as a View
%%   {action, Monad, T}       Process T, or `m T` for any instance of the class in the module Monad
%%   {var, Name}
%%
%% A type is the same whichever copy of its module names it.
-module(coq_types).
-export([library/0, bool/0, unit/0, option/1, pair/2, random/2, random/3, first_order/2, is_code/1, kept/1,
         constructors/2, declaration/2, replace/2, text/2, shown/2, path/3, has/2]).
-import(chance, [one_of/1, percent/1, some/3, weighted/1]).
-include("generator.hrl").

library() ->
    [P, Q] = [{var, 'P'}, {var, 'Q'}],
    [#data{id = {'Datatypes', Name}, parameters = Parameters, constructors = Constructors, native = Native}
     || {Name, Parameters, Constructors, Native} <-
            [{bool, [], [{true, []}, {false, []}], [true, false]},
             {unit, [], [{tt, []}], [ok]},
             {comparison, [], [{'Eq', []}, {'Lt', []}, {'Gt', []}], none},
             {option, [P], [{'Some', [P]}, {'None', []}], none},
             {sum, [P, Q], [{inl, [P]}, {inr, [Q]}], none},
             {prod, [P, Q], [{pair, [P, Q]}], ['']}]].

bool() -> library(bool, []).
unit() -> library(unit, []).
option(T) -> library(option, [T]).
pair(A, B) -> library(prod, [A, B]).
library(Name, Arguments) -> {data, {'Datatypes', Name}, Arguments}.

has(Feature, World) -> lists:member(Feature, World#world.features).

%%% Choosing

random(World, Depth, Wanted) ->
    Type = random(World, Depth),
    case Wanted(Type) of
        true -> Type;
        false -> random(World, Depth, Wanted)
    end.

random(World, Depth) ->
    Inner = fun() -> random(World, Depth - 1) end,
    weighted([{4, fun() -> nat end}, {1, fun bool/0}, {1, fun() -> one_of([unit(), library(comparison, [])]) end}]
             ++ [{2, fun() -> 'Z' end} || has(integers, World)]
             ++ [{12, fun() -> own(World, Depth) end} || World#world.types /= []]
             ++ [Choice || Depth > 0,
                           Choice <- [{3, fun() -> {list, Inner()} end},
                                      {4, fun() -> option(Inner()) end},
                                      {2, fun() -> library(one_of([prod, prod, sum]), [Inner(), Inner()]) end}]
                                     ++ [{4, fun() -> function(World, Depth) end} || has(functions, World)]
                                     ++ [{3, fun() -> {action, process, Inner()} end} || has(processes, World)]]).

own(World, Depth) ->
    case one_of(World#world.types) of
        {data, Id, [_]} when Depth > 0 -> {data, Id, [random(World, Depth - 1)]};
        {data, Id, [_]} -> {data, Id, [nat]};
        Type -> Type
    end.

%% Its arity is beyond doubt: its result is no code, and no parameter that could stand for code.
function(World0, Depth) ->
    World = World0#world{types = [T || T <- World0#world.types, T /= {var, 'P'}]},
    Arguments = some(1, 2, fun() -> random(World, Depth - 1) end),
    Erased = [one_of([proof, sort]) || has(erased, World), percent(50)],
    {function, one_of([Erased ++ Arguments, Arguments ++ Erased]),
     random(World, Depth - 1, fun(Type) -> not is_code(Type) end)}.

is_code({function, _, _}) -> true;
is_code({action, _, _}) -> true;
is_code(_) -> false.

%% The arguments or fields that extraction does not erase.
kept(Types) -> [Type || Type <- Types, Type /= proof, Type /= sort].

%% Can a receive check it?
first_order({list, T}, World) -> first_order(T, World);
first_order({data, Id, Arguments}, World) ->
    (declaration(Id, World))#data.first_order andalso lists:all(fun(T) -> first_order(T, World) end, Arguments);
first_order(Type, _) -> lists:member(Type, [nat, 'Z', term, {var, 'P'}]).

%%% Looking inside

declaration(Id, World) -> #data{} = lists:keyfind(Id, #data.id, World#world.data).

constructors({data, Id, Arguments}, World) ->
    #data{parameters = Parameters, constructors = Constructors} = declaration(Id, World),
    replace(Constructors, lists:zip(Parameters, Arguments)).

%% Replaces each From by its To, at any depth of any term.
replace(Term, Pairs) ->
    case lists:keyfind(Term, 1, Pairs) of
        {_, To} -> To;
        false when is_tuple(Term) -> list_to_tuple(replace(tuple_to_list(Term), Pairs));
        false when is_list(Term) -> [replace(Part, Pairs) || Part <- Term];
        false -> Term
    end.

%%% Writing

%% Through any copy of the module.
path(Module, Name, World) -> [one_of([Module | [Copy || {M, Copy} <- World#world.copies, M == Module]]), ".", Name].

%% For a place that Erlang sees. In a bare dump, a copy there would leave it open which tags to pass.
shown(Type, World) ->
    case has(shown_copies, World) of
        true -> text(Type, World);
        false -> text(Type, World#world{copies = []})
    end.

text(proof, _) -> "True";
text(sort, _) -> "Set";
text({var, Name}, _) -> Name;
text({list, T}, World) -> ["(list ", text(T, World), ")"];
text({data, {Module, Name}, Arguments}, World) ->
    source:call(path(Module, Name, World), [text(T, World) || T <- Arguments]);
text({opaque, Module, _}, World) -> path(Module, t, World);
text({function, Arguments, Result}, World) ->
    ["(", lists:join(" -> ", [text(T, World) || T <- Arguments ++ [Result]]), ")"];
text({action, process, T}, World) -> ["(Process ", text(T, World), ")"];
text({action, _, T}, World) -> ["(m ", text(T, World), ")"];
text(Name, _) -> Name.
