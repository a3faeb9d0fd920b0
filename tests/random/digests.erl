%% Makes an integer expression that depends on all of a program's definitions, lest they be dead code.
%% It takes their results apart inside the module, so their types stay private.
-module(digests).
-export([of_definitions/1]).
-include("scope.hrl").

-define(DEPTH, 3).

of_definitions(Scope) -> mixed([of_definition(Signature, Scope) || Signature <- Scope#scope.own]).

of_definition({Name, Variables, Parameters, Result}, Scope) ->
    Instance = maps:map(fun(_, _) -> scope:type(Scope, 0) end, Variables),
    Arguments = expressions:arguments(Parameters, Instance, Scope, 2 * length(Parameters)),
    digest(scope:applied(Name, Arguments), types:substitute(Result, Instance), Scope, ?DEPTH).

mixed([]) -> {typed, '%Z', chance:between(2, 99)};
mixed([Digest]) -> Digest;
mixed([Digest | Rest]) -> {typed, '%Z', ['%Z.sub', Digest, mixed(Rest)]}.

digest(Value, Type, Scope, Depth) -> {typed, '%Z', observe({typed, Type, Value}, Type, Scope, Depth)}.

observe(Value, '%Z', _, _) -> Value;
observe(Value, '%nat', _, _) -> ['%Z.of_nat', Value];
observe(Value, '%N', _, _) -> ['%Z.of_N', Value];
observe(Value, '%positive', _, _) -> ['`', '%Zpos', Value];
observe(Value, '%int63', _, _) -> ['%Uint63.to_Z', Value];
observe(_, _, _, 0) -> 1;
observe(_, ['%process', _], _, _) -> 1;
observe(Value, [tree, Element], Scope, Depth) -> observe([elements, Value], [list, Element], Scope, Depth);
observe(Value, [stream, Element], Scope, Depth) -> observe([take, 3, Value], [list, Element], Scope, Depth);
observe(Value, [list, Element], Scope, Depth) ->
    [{Name, _}] = Locals = scope:named([Element]),
    [digest, scope:lambda(Locals, digest(Name, Element, Scope, Depth - 1)), Value];
observe(Value, ['->', Parameter, Result], Scope, Depth) ->
    scope:local(Value, Scope, fun(Name, _) ->
        Use = fun() -> digest([Name, expressions:any(Parameter, Scope, 1)], Result, Scope, Depth) end,
        mixed(chance:some(1, if Depth =:= ?DEPTH -> 2; true -> 1 end, Use))
    end);
observe(Value, Type, Scope, Depth) ->
    Fields = fun(Locals, _) ->
        mixed([digest(Name, T, Scope, if T =:= Type -> Depth div 2; true -> Depth - 1 end) || {Name, T} <- Locals])
    end,
    [match, Value | [scope:branch(C, Scope, Fields) || C <- scope:constructors(Type, Scope)]].
