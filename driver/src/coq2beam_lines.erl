%% Finds the line on which the project's sources define each extracted term, for stack traces.
%%
%% Coq keeps no such record, so this reads the sentences that open and close modules and that name
%% a definition. A name that no sentence has, such as one that Include has made, gets the line of
%% its module. Installed libraries get none, so their code counts as that of its caller.
-module(coq2beam_lines).
-export([forms/4]).

-type path() :: [binary()].
-type line() :: pos_integer().

%% A module that is another, or an application of one, has that one's name as it is written.
-type outline() :: #{{term, path()} => line(), {module, path()} => {line(), Body :: path()}}.
-type scope() :: [{module | section, binary()}].

-define(NAME, "([A-Za-z_\\x80-\\xff][\\w'\\x80-\\xff]*+)").
-define(COMMAND,
    "\\A[\\s{}*+-]*+(?:\\xEF\\xBB\\xBF|#\\[[^]]*\\]\\s*"
    "|(?:Local|Global|Program|Polymorphic|Monomorphic|Canonical|Time)\\s+)*+"
    "([A-Z]\\w+)\\??\\s+(?:(?:Import|Export|Type)\\s+)?" ?NAME
).
-define(DEFINERS, [
    <<"Definition">>, <<"Fixpoint">>, <<"CoFixpoint">>, <<"Function">>, <<"Equations">>,
    <<"Instance">>, <<"Example">>, <<"Lemma">>, <<"Theorem">>, <<"Corollary">>, <<"Fact">>,
    <<"Remark">>, <<"Proposition">>, <<"Axiom">>, <<"Parameter">>, <<"Coercion">>,
    <<"Record">>, <<"Structure">>, <<"Class">>
]).

%% The `source` forms for the translator.
-spec forms(
    coq2beam_extract:session(),
    coq2beam_mirror:mirror(),
    [coq2beam_roots:root()],
    coq2beam_program:program()
) -> [[string(), ...]].
forms(Session, #{needs := Needs} = Mirror, Roots, Program) ->
    Sources = maps:from_list([{coq2beam_mirror:library(S, Mirror), S} || S <- maps:keys(Needs)]),
    Terms = lists:filter(fun coq2beam_dump:is_ordinary/1, coq2beam_program:reachable(Roots, Program)),
    Wanted = [
        {Key, Source, Path}
     || #{key := Key} = Term <- Terms,
        Name <- coq2beam_extract:names(Session, Term) ++ [N || #{dumped := K, name := N} <- Roots, K =:= Key],
        {Library, Path} <- [coq2beam_extract:within(Session, Name)],
        #{Library := Source} <- [Sources]
    ],
    Patterns = patterns(),
    Outlines = maps:from_list([
        {Source, outline(coq2beam_mirror:code(Source, Mirror), Patterns)}
     || Source <- lists:usort([Source || {_, Source, _} <- Wanted])
    ]),
    Found = [
        ["source", Key, file(Source, Mirror), integer_to_list(Line)]
     || {Key, Source, Path} <- Wanted,
        Line <- line([unicode:characters_to_binary(P) || P <- Path], maps:get(Source, Outlines))
    ],
    %% Where libraries share a base name, a dump does not say which of them it is.
    ByKey = maps:groups_from_list(fun([_, Key | _]) -> Key end, Found),
    lists:sort([Form || [Form] <- maps:values(ByKey)]).

%% Relative to the project, so that the module does not depend on where that is.
-spec file(file:filename(), coq2beam_mirror:mirror()) -> string().
file(Source, #{project := #{home := Home}} = Mirror) ->
    File = coq2beam_mirror:original(Source, Mirror),
    case string:prefix(File, Home ++ "/") of
        nomatch -> filename:basename(File);
        Relative -> Relative
    end.

-spec line(path(), outline()) -> [line()].
line(Path, Outline) ->
    case Outline of
        #{{term, Path} := Line} -> [Line];
        #{} -> line_within(lists:droplast(Path), [lists:last(Path)], Outline)
    end.

%% For the name Module ++ Rest, which no sentence has.
-spec line_within(path(), path(), outline()) -> [line()].
line_within([], _, _) ->
    [];
line_within(Module, Rest, Outline) ->
    case maps:take({module, Module}, Outline) of
        {{Line, []}, _} ->
            [Line];
        {{Line, Body}, Others} ->
            Scopes = [lists:sublist(Module, N) || N <- lists:seq(length(Module) - 1, 0, -1)],
            Bodies = [S ++ Body || S <- Scopes, is_map_key({module, S ++ Body}, Others)],
            [hd([L || B <- lists:sublist(Bodies, 1), L <- line(B ++ Rest, Others)] ++ [Line])];
        error ->
            line_within(lists:droplast(Module), [lists:last(Module) | Rest], Outline)
    end.

-spec patterns() -> #{atom() => term()}.
patterns() ->
    Patterns = #{
        command => ?COMMAND,
        %% The other functions of a mutual block, and the fields of a record.
        member => "\\bwith\\s+" ?NAME "(?=(?:(?!=>|\\|).)*?:=)",
        field => "[{;]\\s*" ?NAME "[^:;{}]*:(?!=)",
        %% The := of a `with` clause belongs to the signature.
        body => "\\bwith\\s+(?:Definition|Module)\\s+\\S+\\s*:=(*SKIP)(*F)|:=[\\s!]*([^\\s(<]*)"
    },
    maps:map(fun(_, Pattern) -> element(2, re:compile(Pattern, [dotall])) end, Patterns).

-spec outline(binary(), #{atom() => term()}) -> outline().
outline(Code, Patterns) ->
    Step = fun(Sentence, {Line, Scope, Outline}) ->
        {Inner, Entries} = read(Sentence, Line, Scope, Patterns),
        {Line + breaks(Sentence), Inner, maps:merge(maps:from_list(Entries), Outline)}
    end,
    element(3, lists:foldl(Step, {1, [], #{}}, re:split(Code, "(?<!\\.)\\.(?=\\s|$)"))).

-spec breaks(binary()) -> non_neg_integer().
breaks(Text) -> length(binary:matches(Text, <<"\n">>)).

%% The scope after a sentence that starts on this line, and what it adds to the outline.
-spec read(binary(), line(), scope(), #{atom() => term()}) -> {scope(), [tuple()]}.
read(Sentence, Start, Scope, Patterns) ->
    Find = fun(Pattern) ->
        Options = [global, {capture, all_but_first, index}],
        [
            {binary:part(Sentence, Group), Start + breaks(binary:part(Sentence, 0, At))}
         || {match, Matches} <- [re:run(Sentence, maps:get(Pattern, Patterns), Options)],
            {At, _} = Group <- lists:append(Matches)
        ]
    end,
    Path = fun(Name) -> lists:reverse([Name | [Module || {module, Module} <- Scope]]) end,
    case {Find(command), Scope} of
        {[{<<"End">>, _}, {Name, _}], [{_, Name} | Outer]} ->
            {Outer, []};
        {[{<<"Section">>, _}, {Name, _}], _} ->
            {[{section, Name} | Scope], []};
        {[{<<"Module">>, Line}, {Name, _}], _} ->
            Body = [Part || {B, _} <- Find(body), Part <- binary:split(B, <<".">>, [global])],
            {[{module, Name} || Body =:= []] ++ Scope, [{{module, Path(Name)}, {Line, Body}}]};
        {[{Command, Line}, {Name, _}], _} ->
            Others = [Other || Kind <- others(Command), Other <- Find(Kind)],
            Names = [Named || lists:member(Command, ?DEFINERS), Named <- Others ++ [{Name, Line}]],
            {Scope, [{{term, Path(N)}, L} || {N, L} <- Names]};
        {[], _} ->
            {Scope, []}
    end.

-spec others(binary()) -> [member | field].
others(Command) ->
    [member || lists:member(Command, [<<"Fixpoint">>, <<"CoFixpoint">>])] ++
        [field || lists:member(Command, [<<"Record">>, <<"Structure">>, <<"Class">>])].
