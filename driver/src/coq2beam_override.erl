%% Overrides the extraction directives that were written for OCaml or Haskell.
%%
%% Coq cannot list directives, so probes find the names that have foreign ones. Each gets a new one:
%%
%%   - the Erlang library's, if that has one; making an alias of a library replays its directives;
%%   - else, for a constant with a body, a mark for a copy of that body, which has no directive;
%%   - else a mark for its own name.
-module(coq2beam_override).
-export([libraries/2]).

-import(coq2beam_coqtop, [quote/1, tell/2]).
-import(coq2beam_marks, [own/3]).

-type session() :: coq2beam_extract:session().

%% The text of each name's directive.
-type texts() :: #{string() => string()}.

%% Overrides the foreign directives on what these libraries define. Returns the copies, which must
%% be extracted along with the roots.
-spec libraries(coq2beam_extract:session(), [string()]) -> [string()].
libraries(#{coq := Coq} = Session, Libraries) ->
    AllConstants = [
        Constant
     || Constant <- coq2beam_query:directed_constants(Coq),
        lists:member(element(1, coq2beam_extract:within(Session, Constant)), Libraries)
    ],
    AllTypes = [
        [Type | coq2beam_query:constructors(Coq, Type)]
     || Type <- coq2beam_query:inductives(Coq, Libraries)
    ],
    Now = directives(Session, [], AllConstants, AllTypes),
    Constants = [C || C <- AllConstants, #{C := T} <- [Now], not coq2beam_foreign:is_erlang(T)],
    Types = [Names || Names <- AllTypes, is_foreign_type(Session, Names, Now)],
    Ours =
        case [Library || "Erlang." ++ _ = Library <- maps:get(libraries, Session)] of
            [] -> #{};
            Replays -> changes(directives(Session, Replays, Constants, Types), Now)
        end,
    lists:foreach(fun(Names) -> direct_type(Session, Names, Now, Ours) end, Types),
    lists:flatmap(fun(Constant) -> direct_constant(Session, Constant, Now, Ours) end, Constants).

-spec changes(texts(), texts()) -> texts().
changes(New, Old) -> maps:filter(fun(Name, Text) -> Text =/= maps:get(Name, Old) end, New).

-spec is_foreign_type(session(), [string()], texts()) -> boolean().
is_foreign_type(Session, Names, Directives) ->
    case [Text || Name <- Names, #{Name := Text} <- [Directives]] of
        [Text | Tags] when length(Tags) =:= length(Names) - 1 ->
            coq2beam_foreign:is_foreign_type(Session, Text, Tags);
        _ ->
            false
    end.

%% The text for each of these names that would have a directive after replaying some libraries.
%% A type is given as its name followed by its constructors'.
-spec directives(session(), [string()], [string()], [[string()]]) -> texts().
directives(_, _, [], []) ->
    #{};
directives(#{coq := Coq} = Session, Replays, Constants, Types) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = [tell(Coq, ["Module Replay_", coq2beam_names:last(L), " := ", L]) || L <- Replays],
        _ = [tell(Coq, ["Extraction NoInline " | lists:join(" ", Constants)]) || Constants =/= []],
        Probes = [coq2beam_extract:probe(Session, N) || N <- lists:append([Constants | Types])],
        Dump = coq2beam_extract:dump(Session, [Probe || {_, Probe} <- Probes]),
        Declared = maps:from_list([
            {Name, File}
         || #{file := File} = Declaration <- Dump,
            Text <- coq2beam_dump:names(Declaration),
            coq2beam_dump:is_ordinary(Declaration#{name := Text}),
            Name <- [coq2beam_dump:qualified(Declaration#{name := Text})]
        ]),
        IsDirected = fun(Name, Text) -> not is_own(Session, Name, Text, Declared) end,
        maps:filter(IsDirected, coq2beam_extract:spellings(Probes, Dump))
    end).

%% Whether Text is how Name is spelled without a directive. A directive may have that very text, as
%% `List.map` often does, but then its declaration is not an ordinary one.
-spec is_own(session(), string(), string(), #{string() => string()}) -> boolean().
is_own(Session, Name, Text, Declared) ->
    {Library, Path} = coq2beam_extract:within(Session, Name),
    case Declared of
        #{Text := File} ->
            coq2beam_names:path(Text) =:= Path andalso
                lists:member(Library, coq2beam_extract:libraries(Session, File));
        #{} ->
            false
    end.

-spec direct_type(session(), [string()], texts(), texts()) -> string().
direct_type(#{coq := Coq} = Session, [Type | Constructors] = Names, Now, Ours) ->
    [Text | Tags] =
        case lists:any(fun(Name) -> is_map_key(Name, Ours) end, Names) of
            true -> [maps:get(Name, maps:merge(Now, Ours)) || Name <- Names];
            false -> [own(Session, lower, Type) | [own(Session, upper, C) || C <- Constructors]]
        end,
    Quoted = lists:join(" ", [quote(Tag) || Tag <- Tags]),
    tell(Coq, ["Extract Inductive ", Type, " => ", quote(Text), " [", Quoted, "]"]).

%% Returns the copy, if it makes one.
-spec direct_constant(session(), string(), texts(), texts()) -> [string()].
direct_constant(#{coq := Coq} = Session, Constant, Now, Ours) ->
    Signature = coq2beam_query:signature(Coq, Constant),
    {Kind, _} = lists:last(Signature),
    {Text, Copies} =
        case {Ours, Kind, coq2beam_query:has_body(Coq, Constant)} of
            {#{Constant := Our}, _, _} -> {Our, []};
            {_, type, HasBody} -> {type_text(Session, Constant, Now, HasBody), []};
            {_, _, true} -> copy(Coq, Constant);
            {_, _, false} -> {own(Session, lower, Constant), []}
        end,
    Parameters = [" \"'a\"" || Kind =:= type, _ <- tl(Signature)],
    _ = tell(Coq, ["Extract Constant ", Constant, Parameters, " => ", quote(Text)]),
    Copies.

%% A type's text is only a name, which matters if the type is abstract and so may be primitive.
-spec type_text(session(), string(), texts(), boolean()) -> string().
type_text(Session, Type, Now, HasBody) ->
    #{Type := Text} = Now,
    case HasBody orelse coq2beam_foreign:is_erlang_type(Text) of
        true -> Text;
        false -> own(Session, lower, Type)
    end.

-spec copy(coq2beam_coqtop:coq(), string()) -> {string(), [string()]}.
copy(Coq, Constant) ->
    _ = tell(Coq, ["Transparent ", Constant]),
    Body = ["Eval cbv delta [", Constant, "] in @", Constant],
    {Copy, Dumped} = coq2beam_roots:wrap(Coq, "Copy", Constant, Body),
    {coq2beam_marks:copy(Dumped), [Copy]}.
