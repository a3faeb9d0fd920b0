%% Types of random programs, written as in S-expressions but with one parameter to each arrow.
-module(types).
-export([parse/1, arrows/2, unarrow/1, match/3, substitute/2, variables/1, constructors/2]).

parse(['->', Result]) -> parse(Result);
parse(['->', Parameter | Rest]) -> ['->', parse(Parameter), parse(['->' | Rest])];
parse([Name | Arguments]) -> [Name | [parse(Argument) || Argument <- Arguments]];
parse(count) -> {upto, 5, '%nat'};
parse(Name) -> Name.

arrows(Parameters, Result) ->
    lists:foldr(fun(P, Rest) -> ['->', substitute(P, #{}), Rest] end, Result, Parameters).

unarrow(['->', Parameter, Rest]) ->
    {Parameters, Result} = unarrow(Rest),
    {[Parameter | Parameters], Result};
unarrow(Result) ->
    {[], Result}.

%% Extends Bindings so that Pattern becomes Type, or gives `none`. Variables that are not bound yet
%% have the value `free`; any other name is taken literally.
match(_, _, none) -> none;
match({upto, _, Pattern}, Type, Bindings) -> match(Pattern, Type, Bindings);
match([Pattern | Patterns], [Type | Types], Bindings) -> match(Patterns, Types, match(Pattern, Type, Bindings));
match(Pattern, Type, Bindings) ->
    case maps:get(Pattern, Bindings, Pattern) of
        free -> Bindings#{Pattern => Type};
        Type -> Bindings;
        _ -> none
    end.

substitute({upto, _, Type}, _) -> Type;
substitute(Types, Bindings) when is_list(Types) -> [substitute(Type, Bindings) || Type <- Types];
substitute(Name, Bindings) -> maps:get(Name, Bindings, Name).

variables(Type) -> lists:usort([Name || Name <- sexp:atoms(Type), hd(atom_to_list(Name)) =:= $']).

%% Gives [[Constructor | Fields]], which is empty unless Type is one of the inductives in Data.
constructors(Type, Data) ->
    [Name | Arguments] = if is_list(Type) -> Type; true -> [Type] end,
    case Data of
        #{Name := [Parameters | Constructors]} ->
            Bindings = maps:from_list(lists:zip(Parameters, Arguments)),
            [[C | [substitute(parse(Field), Bindings) || Field <- Fields]] || [C | Fields] <- Constructors];
        _ -> []
    end.
