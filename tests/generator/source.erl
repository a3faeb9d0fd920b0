%% Coq text: nested lists of characters and atoms. {either, Real, Model} is text that differs between
%% the file that is translated and the file in which Coq computes the answers.
-module(source).
-export([render/2, call/2, fresh/1, number/1, sentences/1]).

render(Text, Side) -> iolist_to_binary(side(Text, Side)).

side({either, Real, _}, real) -> side(Real, real);
side({either, _, Model}, model) -> side(Model, model);
side(Parts, Side) when is_list(Parts) -> [side(Part, Side) || Part <- Parts];
side(Name, _) when is_atom(Name) -> atom_to_list(Name);
side(Characters, _) -> Characters.

call(Head, []) -> Head;
call(Head, Arguments) -> ["(", lists:join(" ", [Head | Arguments]), ")"].

number(N) -> integer_to_list(N).

sentences(Sentences) -> [[Sentence, ".\n"] || Sentence <- Sentences].

%% A name that this process has not made before.
fresh(Prefix) ->
    Count = case get(names) of undefined -> 1; Last -> Last + 1 end,
    put(names, Count),
    list_to_atom(Prefix ++ number(Count)).
