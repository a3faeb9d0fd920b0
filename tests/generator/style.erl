%% The terms of the style that the variable STYLE names, written from docs/styles.md.
%%
%% A form is a tag, '' for a bare tuple, `{struct, Name}`, or `present` for the Elixir style's Some.
-module(style).
-export([current/0, tag/1, form/2, struct/3, field/1, build/2, take_apart/3, without_maps/1]).
-include("generator.hrl").

-define(NEEDS_BOX(Term), (Term =:= nil orelse (is_tuple(Term) andalso tuple_size(Term) =:= 1))).

current() -> list_to_atom(os:getenv("STYLE", "coq")).

%% From the tag of the Coq style. No generated name has a second word.
tag(Tag) ->
    case {current(), atom_to_list(Tag)} of
        {coq, _} -> Tag;
        {_, "Build_" ++ Record} -> list_to_atom(Record);
        {_, Name} -> list_to_atom(string:lowercase(Name))
    end.

%% Here a struct has the name of the record's module, which is its tag in an observation.
form(#data{id = {Module, Type}, constructors = Constructors}, Tag) ->
    case {current(), {Module, Type}, atom_to_list(Tag)} of
        {elixir, {'Datatypes', option}, "Some" ++ _} -> present;
        {elixir, {'Datatypes', option}, _} -> nil;
        {elixir, _, "Build_" ++ _} when length(Constructors) == 1 -> {struct, Module};
        _ -> tag(Tag)
    end.

%% The struct of an Erlang module for the record with this path.
struct(Module, Path, "Build_" ++ Record) ->
    Parts = [atom_to_list(Module)] ++ lists:map(fun atom_to_list/1, Path) ++ [Record],
    {struct, list_to_atom(lists:flatten(["Elixir" | [[".", camel_case(Part)] || Part <- Parts]]))}.

camel_case(Name) -> string:titlecase(string:replace(Name, "_twin", "Twin")).

field(Place) -> list_to_atom("field" ++ integer_to_list(Place)).

build(present, [Field]) when ?NEEDS_BOX(Field) -> {Field};
build(present, [Field]) -> Field;
build({struct, Name}, Fields) ->
    maps:from_list([{'__struct__', Name} | [{field(I), Field} || {I, Field} <- lists:enumerate(Fields)]]);
build(Tag, []) -> Tag;
build('', Fields) -> list_to_tuple(Fields);
build(Tag, Fields) -> list_to_tuple([Tag | Fields]).

%% The fields of a term that has this form and so many fields, in a list of at most one.
take_apart(present, 1, {Field}) when ?NEEDS_BOX(Field) -> [[Field]];
take_apart(present, 1, Term) -> [[Term] || not ?NEEDS_BOX(Term)];
take_apart({struct, _} = Form, Count, Term) ->
    [Fields || is_map(Term), Fields <- [[maps:get(field(I), Term, missing) || I <- lists:seq(1, Count)]],
               build(Form, Fields) =:= Term];
take_apart(Tag, 0, Term) -> [[] || Term =:= Tag];
take_apart('', Count, Term) -> [tuple_to_list(Term) || is_tuple(Term), tuple_size(Term) == Count];
take_apart(Tag, Count, Term) -> [Fields || [First | Fields] <- take_apart('', Count + 1, Term), First =:= Tag].

%% The model has no maps. There a struct is a tuple, tagged with the record's module.
without_maps(#{'__struct__' := Name} = Struct) ->
    [_, Module | _] = lists:reverse(string:split(atom_to_list(Name), ".", all)),
    [Fields] = take_apart({struct, Name}, map_size(Struct) - 1, Struct),
    build(list_to_atom(lists:flatten(string:replace(Module, "Twin", "_twin"))), without_maps(Fields));
without_maps(Tuple) when is_tuple(Tuple) -> list_to_tuple(without_maps(tuple_to_list(Tuple)));
without_maps(List) when is_list(List) -> lists:map(fun without_maps/1, List);
without_maps(Term) -> Term.
