%% Random Coq terms of a given type. They always end, and numbers and lists stay small.
-module(coq_terms).
-export([term/3, bind/2, binders/2, match/5]).
-import(chance, [between/2, early/1, one_of/1, percent/1, shares/2, weighted/1]).
-import(coq_types, [bool/0, has/2, option/1, pair/2, path/3, text/2]).
-import(source, [call/2]).
-include("generator.hrl").

term(proof, _, _) -> "I";
term(sort, _, _) -> "nat";
term(Type, World, Size) when Size =< 0 ->
    case [Name || {Name, T} <- World#world.locals, T == Type] of
        [] -> build(Type, World, 0);
        Names -> weighted([{6, fun() -> early(Names) end}, {1, fun() -> build(Type, World, 0) end}])
    end;
term(Type, World, Size) ->
    weighted([{case Type of {action, _, _} -> 16; {data, _, _} -> 6; _ -> 2 end, fun() -> build(Type, World, Size) end},
              {5, fun() -> use(locals(World), Type, World, Size) end},
              {8, fun() -> use(World#world.values, Type, World, Size) end},
              {2, fun() -> use(library(World), Type, World, Size) end},
              {7, fun() -> inspect(Type, World, Size) end},
              {3, fun() -> name_a_result(Type, World, Size) end}]).

terms(Types, World, Size) -> [term(Type, World, Share) || {Type, Share} <- shares(Size - 1, Types)].

%% Puts new variables of these types in scope.
bind(Types, World) ->
    Locals = [{source:fresh("x"), Type} || Type <- Types],
    {Locals, World#world{locals = lists:reverse(Locals, World#world.locals)}}.

binders(Locals, Write) -> [[" (", Name, " : ", Write(Type), ")"] || {Name, Type} <- Locals].

%%% Building a value

build(nat, _, _) -> source:number(between(0, 6));
build('Z', _, _) -> ["(", source:number(between(-9, 9)), ")%Z"];
build(term, World, Size) -> call("@to_term nat", [{either, "", "show_nat"}, term(nat, World, Size - 1)]);
build({var, _} = Type, World, _) -> one_of([Name || {Name, T} <- World#world.locals, T == Type]);
build({list, T}, World, Size) ->
    case Size > 0 orelse percent(50) of
        true -> call("@cons", [text(T, World) | terms([T, {list, T}], World, Size)]);
        false -> call("@nil", [text(T, World)])
    end;
build({data, {Module, _}, Arguments} = Type, World, Size) ->
    Constructors = coq_types:constructors(Type, World),
    {Name, Fields} = one_of([C || {_, Fs} = C <- Constructors, Size > 0 orelse Fs == [] orelse C == hd(Constructors)]),
    call(["@" || Arguments /= []] ++ path(Module, Name, World),
         [text(T, World) || T <- Arguments] ++ terms(Fields, World, Size));
build({opaque, Module, View}, World, Size) -> call(path(Module, close, World), terms([View], World, Size));
build({function, Arguments, Result}, World, Size) ->
    {Locals, Inner} = bind(Arguments, World),
    %% Even a small function may compute something, unless it is deep inside others.
    Least = fun() -> min(between(0, 1), 40 div length(Inner#world.locals)) end,
    ["(fun", binders(Locals, fun(T) -> text(T, World) end), " => ", term(Result, Inner, max(Size - 1, Least())), ")"];
build({action, Monad, T} = Type, World, Size) ->
    {Return, Bind} = case Monad of
                         process -> {"@ret", "@bind"};
                         _ -> {["@", Monad, ".pure m monad"], ["@", Monad, ".chain m monad"]}
                     end,
    case Size > 1 of
        true ->
            {First, FirstText} = action(Monad, World, Size div 3),
            call(Bind, [text(First, World), text(T, World), FirstText,
                        build({function, [First], Type}, World, Size - Size div 3)]);
        false -> call(Return, [text(T, World), term(T, World, Size)])
    end.

%% An action and the type of its result: mostly one that the program has named, and so has an effect.
action(Monad, World, Size) ->
    Results = [T || #value{variables = [], type = Type} <- locals(World) ++ World#world.values,
                    {_, {action, M, T}} <- applications(Type), M == Monad],
    Result = one_of([coq_types:random(World, 1) | Results]),
    Type = {action, Monad, Result},
    {Result, weighted([{4, fun() -> use(locals(World) ++ World#world.values, Type, World, Size) end},
                       {1, fun() -> term(Type, World, Size) end}])}.

%%% Using what is in scope

locals(World) -> [#value{head = [Name], type = Type} || {Name, Type} <- World#world.locals].

library(World) ->
    [A, B] = [{var, 'A'}, {var, 'B'}],
    Function = fun(Arguments, Result) -> {function, Arguments, Result} end,
    [#value{head = [Head], variables = Variables, type = Function(Arguments, Result)}
     || {Head, Variables, Arguments, Result} <-
            [{"S", [], [nat], nat}, {"small_sum", [], [nat, nat], nat}, {"Nat.sub", [], [nat, nat], nat},
             {"Nat.max", [], [nat, nat], nat}, {"Nat.leb", [], [nat, nat], bool()}, {"Nat.even", [], [nat], bool()},
             {"Nat.compare", [], [nat, nat], {data, {'Datatypes', comparison}, []}},
             {"andb", [], [bool(), bool()], bool()},
             {"@length", [A], [{list, A}], nat}, {"@rev", [A], [{list, A}], {list, A}},
             {"short_append", [A], [{list, A}, {list, A}], {list, A}},
             {"@filter", [A], [Function([A], bool()), {list, A}], {list, A}},
             {"@map", [A, B], [Function([A], B), {list, A}], {list, B}},
             {"@fold_left", [A, B], [Function([A, B], A), {list, B}, A], A},
             {"@hd_error", [A], [{list, A}], option(A)}, {"@fst", [A, B], [pair(A, B)], A},
             {"few_times", [A], [nat, Function([A], A), A], A}]
            ++ [Operation || has(integers, World),
                             Operation <- [{"Z.add", [], ['Z', 'Z'], 'Z'}, {"Z.opp", [], ['Z'], 'Z'},
                                           {"Z.of_nat", [], [nat], 'Z'}, {"Z.ltb", [], ['Z', 'Z'], bool()}]]].

%% The ways to give a value none, some or all of its arguments: [{Arguments, Result}].
applications({function, [Argument | Rest], Result} = Type) ->
    Remaining = case Rest of [] -> Result; _ -> {function, Rest, Result} end,
    [{[], Type} | [{[Argument | More], Final} || {More, Final} <- applications(Remaining)]];
applications(Type) -> [{[], Type}].

use(Values, Type, World, Size) ->
    case [{Value, Arguments, Known} || #value{variables = Variables} = Value <- Values,
                                       {Arguments, Result} <- applications(Value#value.type),
                                       Known <- fit(Result, Type, Variables, [])] of
        [] -> none;
        Choices ->
            {Value, Arguments, Known} = one_of(Choices),
            apply_value(Value, Arguments, instance(Value, Known, World), World, Size)
    end.

%% The choice of Variables, if there is one, that makes the pattern equal to the type.
fit(Pattern, Type, Variables, Known) ->
    case {lists:member(Pattern, Variables), lists:keyfind(Pattern, 1, Known)} of
        {true, false} -> [[{Pattern, Type} | Known]];
        {true, {_, Earlier}} -> [Known || Earlier == Type];
        _ when is_tuple(Pattern), is_tuple(Type) -> fit(tuple_to_list(Pattern), tuple_to_list(Type), Variables, Known);
        _ when length(Pattern) == length(Type), Pattern /= [] ->
            [All || Some <- fit(hd(Pattern), hd(Type), Variables, Known),
                    All <- fit(tl(Pattern), tl(Type), Variables, Some)];
        _ -> [Known || Pattern == Type]
    end.

%% Variables that are still free mostly get a type that some local has.
instance(#value{variables = Variables}, Known, World) ->
    Types = [T || {_, T} <- World#world.locals, T /= proof, T /= sort],
    [{V, proplists:get_value(V, Known, one_of([coq_types:random(World, 1) | Types]))} || V <- Variables].

apply_value(#value{head = Head}, Arguments, Instance, World, Size) ->
    [First | Words] = [case Word of {Module, Name} -> path(Module, Name, World); _ -> Word end || Word <- Head],
    call(First, Words ++ [text(T, World) || {_, T} <- Instance]
         ++ terms(coq_types:replace(Arguments, Instance), World, Size)).

%% Calls something whatever its result, so that the rest can use that.
name_a_result(Type, World, Size) ->
    Value = one_of([one_of(library(World)) | World#world.values]
                   ++ [V || #value{type = {function, _, _}} = V <- locals(World)]),
    {Arguments, Result} = lists:last(applications(Value#value.type)),
    Instance = instance(Value, [], World),
    {[{Name, Named}], Inner} = bind([coq_types:replace(Result, Instance)], World),
    ["(let ", Name, " : ", text(Named, World), " := ", apply_value(Value, Arguments, Instance, World, Size div 2),
     " in ", term_with([Name], Type, Inner, (Size - 1) div 2 + min(Size - 1, 1)), ")"].

%% A term that uses one of these variables, if a few tries give one.
term_with(Names, Type, World, Size) -> term_with(Names, Type, World, Size, 4).

term_with(Names, Type, World, Size, Tries) ->
    Term = term(Type, World, Size),
    case Tries == 1 orelse Names == []
        orelse lists:any(fun(Word) -> lists:member(Word, Names) end, lists:flatten([Term])) of
        true -> Term;
        false -> term_with(Names, Type, World, Size, Tries - 1)
    end.

%%% Matching

inspect(Type, World, Size) ->
    case [Local || {_, T} = Local <- World#world.locals, patterns(T, World) /= []] of
        [] -> none;
        Locals ->
            Local = early(Locals),
            %% Mostly it leaves the scope, since a second match on it would have dead branches.
            Inner = World#world{locals = World#world.locals -- [Local || percent(70)]},
            match(Local, Type, Inner, Size - 1,
                  fun(Fields, Scope, Share) -> term_with([F || {F, _} <- Fields], Type, Scope, Share) end)
    end.

%% Body(Fields, World, Size) writes a branch. The last branches may give way to a wildcard.
match({Name, Matched}, Type, World, Size, Body) ->
    All = patterns(Matched, World),
    Patterns = case length(All) > 1 andalso percent(25) of
                   true -> lists:sublist(All, between(1, length(All) - 1)) ++ [{"_", []}];
                   false -> All
               end,
    ["(match ", Name, " return ", text(Type, World), " with",
     [begin
          {Fields, Inner} = bind(Types, World),
          [" | ", Head, [[" ", Field] || {Field, _} <- Fields], " => ", Body(Fields, Inner, Share)]
      end || {{Head, Types}, Share} <- shares(Size, Patterns)], " end)"].

patterns(nat, _) -> [{"O", []}, {"S", [nat]}];
patterns({list, T}, _) -> [{"nil", []}, {"cons", [T, {list, T}]}];
patterns({data, {Module, _}, Arguments} = Type, World) ->
    [Copy | _] = path(Module, "", World),
    [{[["@" || Arguments /= []], Copy, ".", Name, [" _" || _ <- Arguments]], Fields}
     || {Name, Fields} <- coq_types:constructors(Type, World)];
patterns(_, _) -> [].
