%% Reads and writes MiniML's S-expressions as lists, atoms and integers. `(C ,x) is ['`', 'C', x].
%%
%% The generator adds two marks, which only the shrinker reads: {typed, Type, Expression}, and
%% {binder, Name} where a name is bound.
-module(sexp).
-export([read/1, write/1, unmarked/1, atoms/1, needed/2]).

read(Text) ->
    {match, Found} = re:run(Text, ";.*|\\|\\S*\\||[()`]|\"[^\"]*\"|[^\\s(),`]+", [global, {capture, first, list}]),
    {Forms, []} = items([Token || [Token] <- Found, hd(Token) =/= $;] ++ [")"]),
    Forms.

items([")" | Rest]) ->
    {[], Rest};
items(Tokens) ->
    {Item, Rest} = item(Tokens),
    {Items, After} = items(Rest),
    {[Item | Items], After}.

item(["`", "(" | Rest]) ->
    {Items, After} = items(Rest),
    {['`' | Items], After};
item(["(" | Rest]) ->
    items(Rest);
item([Token | Rest]) ->
    case string:to_integer(Token) of
        {Integer, ""} -> {Integer, Rest};
        _ -> {list_to_atom(Token), Rest}
    end.

write(Forms) -> [[text(Form), $\n] || Form <- Forms].

text(['`', Constructor | Fields]) -> ["`(", text(Constructor), [[" ,", text(F)] || F <- Fields], $)];
text(Items) when is_list(Items) -> [$(, lists:join($\s, [text(Item) || Item <- Items]), $)];
text(Integer) when is_integer(Integer) -> integer_to_binary(Integer);
text(Atom) -> atom_to_binary(Atom).

unmarked({typed, _, Expression}) -> unmarked(Expression);
unmarked({binder, Name}) -> Name;
unmarked(Items) when is_list(Items) -> [unmarked(Item) || Item <- Items];
unmarked(Leaf) -> Leaf.

atoms(Tree) -> [Atom || Atom <- lists:flatten([unmarked(Tree)]), is_atom(Atom)].

%% The forms that some calls, [{Name, Arguments}], need.
needed(Forms, Calls) ->
    Mentions = maps:groups_from_list(fun name/1, fun atoms/1, Forms),
    Owners = [{C, [[Type]]} || [inductive, Type, _ | Constructors] <- Forms, [C | _] <- Constructors],
    Unreached = reach([Name || {Name, _} <- Calls], maps:merge(maps:from_list(Owners), Mentions)),
    [Form || Form <- Forms, not is_map_key(name(Form), Unreached)].

name([_, Name | _]) -> Name.

reach([], Unreached) ->
    Unreached;
reach([Name | Rest], Unreached) ->
    reach(lists:append(maps:get(Name, Unreached, [])) ++ Rest, maps:remove(Name, Unreached)).
