%% Names and types for the scope of an expression. A local is {Name, Type}.
-module(scope).
-export([fresh/1, named/1, bind/2, binders/1, lambda/2, applied/2, local/3, branch/3, constructors/2, type/2]).
-import(chance, [between/2, one_of/1, weighted/1, some/3]).
-include("scope.hrl").

%% Names that differ only in a final number would look like Coq's copies of one type.
fresh(Prefix) -> list_to_atom(lists:concat([Prefix, put(names, get(names) + 1), "_"])).

named(Types) -> [{fresh("x"), Type} || Type <- Types].

bind(Locals, Scope) -> Scope#scope{locals = lists:reverse(Locals, Scope#scope.locals)}.

binders(Locals) -> [{binder, Name} || {Name, _} <- Locals].

lambda([], Body) -> Body;
lambda(Locals, Body) -> [lambdas, binders(Locals), Body].

applied(Function, []) -> Function;
applied(Function, Arguments) -> [Function | Arguments].

%% A let of Value, whose body is made from the new name and scope.
local({typed, Type, _} = Value, Scope, Body) ->
    Name = fresh("x"),
    ['let', [[{binder, Name}, Value]], Body(Name, bind([{Name, Type}], Scope))].

%% A branch of a match, whose body is made from the fields and the new scope.
branch([Constructor | Fields], Scope, Body) ->
    Locals = named(Fields),
    [[Constructor | binders(Locals)], Body(Locals, bind(Locals, Scope))].

constructors(Type, Scope) -> types:constructors(Type, Scope#scope.data).

%% A random type, often one that there are values of already.
type(Scope, 0) ->
    Known = [T || {_, T} <- Scope#scope.locals, length(sexp:atoms(T)) < 5],
    one_of(['%Z', '%Z', '%Z', '%bool', one_of([comparison, '%unit' | numbers:types()])] ++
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
