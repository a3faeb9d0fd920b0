%% Random values that Erlang passes in. model.erl writes them in Coq, and border.erl as Erlang terms.
%%
%%   {number, Type, N} | {list, Type, Samples} | {constructor, Type, Name, Samples} | {term, Term}
%%   {function, ArgumentTypes, Curried, Samples}   returns the sample that its arguments' weight picks
%%   {opaque, Module, Sample}                      made by the module's `close`
%%   {action, Message, Sample}                     sends itself the message first
%%   {erased, Type}
%%   {junk, Term}                                  outside the type
-module(samples).
-export([random/2, probes/2, spoil/1, noise/0, junk/0]).
-import(chance, [between/2, one_of/1, percent/1, some/3]).
-include("generator.hrl").

random(Type, World) -> random(Type, World, 3).

random(nat, _, _) -> {number, nat, between(0, 7)};
random('Z', _, _) -> {number, 'Z', one_of([between(-9, 9), between(-9, 9), between(-9, 9) bsl 62])};
random(term, _, _) -> {term, one_of(noise())};
random(Type, _, _) when Type == proof; Type == sort -> {erased, Type};
random({list, T}, World, Depth) -> {list, T, some(0, max(0, Depth), fun() -> random(T, World, Depth - 1) end)};
random({data, _, _} = Type, World, Depth) ->
    Constructors = coq_types:constructors(Type, World),
    {Name, Fields} = one_of([C || {_, Fs} = C <- Constructors, Depth > 0 orelse Fs == [] orelse C == hd(Constructors)]),
    {constructor, Type, Name, [random(Field, World, Depth - 1) || Field <- Fields]};
random({function, Arguments, Result}, World, Depth) ->
    {function, Arguments, percent(30), [random(Result, World, Depth - 1) || _ <- [1, 2]]};
random({opaque, Module, View}, World, Depth) -> {opaque, Module, random(View, World, Depth)};
random({action, process, T}, World, Depth) -> {action, one_of(noise()), random(T, World, Depth - 1)}.

%% What is in the mailbox when a process starts: terms that are of some types and nearly of others.
noise() ->
    [Ok, V2, Some, Error] = lists:map(fun style:tag/1, ['Ok', 'V2', 'Some', 'Error']),
    [[1, 2, -1], {Ok, 3}, -2, V2, {ok, 1}, [4], {Some, Error}, 5] ++ [Term || style:current() == elixir, Term <- [{nil}, {3}]].

%% The argument lists on which both sides try a function. They depend on nothing but the types.
probes(Arguments, World) ->
    Saved = rand:export_seed(),
    rand:seed(exsss, erlang:phash2(Arguments)),
    Probes = [[random(Type, World, 1) || Type <- Arguments] || _ <- [1, 2]],
    Saved == undefined orelse rand:seed(Saved),
    Probes.

junk() -> [-77, 0.5, junk].

%% Replaces one part of one of the samples, at any depth, by junk.
spoil(Samples) ->
    {Before, [Sample | After]} = lists:split(between(0, length(Samples) - 1), Samples),
    Before ++ [spoil_part(Sample) | After].

spoil_part({number, nat, _}) -> {junk, one_of(junk())};
spoil_part({erased, _} = Sample) -> Sample;
spoil_part({opaque, Module, Sample}) -> {opaque, Module, spoil_part(Sample)};
spoil_part({constructor, {data, Id, _}, _, Parts} = Sample) ->
    %% In the Elixir style, junk in the place of an option, or of a record around one, is a Some.
    Kept = [Part || Part <- Parts, element(1, Part) /= erased],
    case style:current() == elixir andalso (Id == {'Datatypes', option} orelse length(Kept) == 1) of
        true when Parts == [] -> Sample;
        true -> setelement(4, Sample, spoil(Parts));
        false -> spoil_inside_or_whole(Sample)
    end;
spoil_part(Sample) -> spoil_inside_or_whole(Sample).

spoil_inside_or_whole(Sample) ->
    Parts = element(tuple_size(Sample), Sample),
    case is_list(Parts) andalso Parts /= [] andalso element(1, Sample) /= term andalso percent(85) of
        true -> setelement(tuple_size(Sample), Sample, spoil(Parts));
        false -> {junk, one_of(tl(junk()))}
    end.
