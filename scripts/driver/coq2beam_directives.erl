%% Overrides the extraction directives that were written for OCaml or Haskell.
%%
%% Coq can neither list directives nor forget one, but a later one replaces an earlier one. So when
%% a dump shows foreign text, probes find the names that it stands for, and each is directed anew:
%%
%%   - as the Erlang library had it, which an alias of that library replays;
%%   - else a constant with a body to `=NAME`, a copy of that body that has no directive;
%%   - else to `#N NAME`, its own name.
%%
%% restore/2 then rewrites those marks, leaving dumps that read as if nothing had been directed.
-module(coq2beam_directives).
-export([suspects/2, override/2, restore/2, is_erlang/1]).

-import(coq2beam_coqtop, [quote/1, tell/2]).
-import(coq2beam_names, [join/1, last/1, to_dump/2]).

-type session() :: coq2beam_extract:session().
-type dump() :: [coq2beam_dump:declaration()].

%% The translator takes this text for an axiom.
-define(AXIOM, "assert false").

%% The libraries whose dumps show signs of foreign directives.
-spec suspects(session(), dump()) -> [string()].
suspects(Session, Dump) ->
    Index = coq2beam_dump:index(Dump),
    Files =
        case lists:any(fun(Declaration) -> is_confused(Declaration, Index) end, Dump) of
            true -> [File || #{file := File} <- Dump];
            false -> [File || #{file := File} = D <- Dump, looks_foreign(Session, D)]
        end,
    lists:flatmap(fun(File) -> coq2beam_extract:libraries(Session, File) end, lists:usort(Files)).

looks_foreign(Session, #{kind := inductive, name := Name, constructors := Constructors} = Type) ->
    Tags = [Tag || {Tag, _} <- Constructors, not coq2beam_dump:is_ordinary(Type#{name := Tag}) orelse not lists:member($., Tag)],
    is_foreign_type(Session, Name, Tags);
looks_foreign(_, #{name := Name, body := Body} = Constant) ->
    not is_erlang(Name) andalso (Body =:= unused orelse not coq2beam_dump:is_ordinary(Constant)).

%% Text such as `succ` looks like an ordinary name, and shows only by the harm that it does: a name
%% that stands for nothing, or for two things.
is_confused(#{mentions := Mentions} = Declaration, Index) ->
    Unclear = fun(Name) ->
        coq2beam_names:is_qualified_name(Name) andalso
            case coq2beam_dump:resolve({term, Name}, Declaration, Index) of
                [] -> true;
                [_] -> false;
                Several -> lists:any(fun coq2beam_dump:is_ordinary/1, Several)
            end
    end,
    coq2beam_dump:is_ordinary(Declaration) andalso lists:any(Unclear, [N || {global, N} <- Mentions]).

%% Whether a constant's text is meant for the translator, which will judge its details.
-spec is_erlang(string()) -> boolean().
is_erlang(Text) -> matches(Text, "^\\s*(%|('[^']*'|[\\w.@]+)[:~](?!:)|" ?AXIOM "\\s*$)").

%% ExtrOcamlBasic's bool and option are good Erlang too, so they are foreign only if it is loaded.
is_foreign_type(#{libraries := Libraries}, Name, Tags) ->
    Basic = [{"bool", ["true", "false"]}, {"option", ["Some", "None"]}],
    lists:member($*, Name) orelse
        not lists:all(fun(Tag) -> matches(Tag, "^(%?[\\pL_][\\w@']*|Elixir\\.[\\w.]+|'[^']{2,}'|)$") end, Tags) orelse
        lists:member({Name, Tags}, Basic) andalso
            lists:any(fun(Library) -> matches(Library, "\\.ExtrO[Cc]aml") end, Libraries).

matches(Text, Pattern) -> re:run(Text, Pattern, [unicode, {capture, none}]) =:= match.

%% Overrides the foreign directives on what these libraries define. Returns the copies, which must
%% be extracted along with the roots.
-spec override(session(), [string()]) -> [string()].
override(#{coq := Coq} = Session, Libraries) ->
    Constants = [
        Constant
     || Constant <- coq2beam_query:directed_constants(Coq),
        lists:member(element(1, coq2beam_extract:within(Session, Constant)), Libraries)
    ],
    Types = [
        [Type | coq2beam_query:constructors(Coq, Type)]
     || Library <- Libraries, Type <- coq2beam_query:inductives(Coq, Library)
    ],
    {Now, Dump} = spell(Session, [], Constants, Types),
    Directed = maps:filter(fun(Name, Text) -> not is_own(Session, Name, Text, Dump) end, Now),
    ForeignConstants = [C || C <- Constants, #{C := Text} <- [Directed], not is_erlang(Text)],
    ForeignTypes = [
        Names
     || Names <- Types,
        lists:all(fun(Name) -> is_map_key(Name, Directed) end, Names),
        [Text | Tags] <- [texts(Names, Now)],
        is_foreign_type(Session, Text, Tags)
    ],
    Ours = [L || L <- maps:get(libraries, Session), lists:prefix("Erlang.", L)],
    {Replayed, _} = if Ours =:= [] -> {Now, []}; true -> spell(Session, Ours, ForeignConstants, ForeignTypes) end,
    lists:foreach(fun(Names) -> direct_type(Session, Names, Now, Replayed) end, ForeignTypes),
    lists:append([direct_constant(Session, C, Now, Replayed) || C <- ForeignConstants]).

%% How extraction would spell these names after replaying some libraries, and the dump that tells.
spell(_, _, [], []) ->
    {#{}, []};
spell(#{coq := Coq} = Session, Replays, Constants, Types) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = [tell(Coq, ["Module Replay_", last(Library), " := ", Library]) || Library <- Replays],
        _ = [tell(Coq, ["Extraction NoInline " | lists:join(" ", Constants)]) || Constants =/= []],
        Probes = [coq2beam_extract:probe(Session, Name) || Name <- lists:append([Constants | Types])],
        Dump = coq2beam_extract:dump(Session, [Probe || {_, Probe} <- Probes]),
        {coq2beam_extract:spellings(Probes, Dump), Dump}
    end).

texts(Names, Spellings) -> [maps:get(Name, Spellings) || Name <- Names].

%% Whether Text is the spelling that Name has without a directive. A directive can give the same
%% text, `List.map`, but that shows where the name is declared.
is_own(Session, Name, Text, Dump) ->
    {Library, Path} = coq2beam_extract:within(Session, Name),
    [Qualifier | Rest] = coq2beam_names:parts(Text),
    Files = fun() -> lists:usort([F || #{file := F} <- Dump, coq2beam_names:tag(F) =:= Qualifier]) end,
    lists:map(fun coq2beam_names:from_dump/1, Rest) =:= Path andalso
        lists:any(fun(F) -> lists:member(Library, coq2beam_extract:libraries(Session, F)) end, Files()) andalso
        not (length(Path) =:= 1 andalso lists:member(Text, declared(Dump))).

declared(Dump) -> [N || #{name := Name, constructors := Cs} <- Dump, N <- [Name | [C || {C, _} <- Cs]]].

direct_type(#{coq := Coq} = Session, [Type | Constructors] = Names, Now, Replayed) ->
    [Text | Tags] =
        case texts(Names, Replayed) =:= texts(Names, Now) of
            true -> [own(Session, lower, Type) | [own(Session, upper, C) || C <- Constructors]];
            false -> texts(Names, Replayed)
        end,
    Quoted = lists:join(" ", [quote(Tag) || Tag <- Tags]),
    tell(Coq, ["Extract Inductive ", Type, " => ", quote(Text), " [", Quoted, "]"]).

%% The text of a type is only a name, so a type is redirected only where the name matters: to the
%% Erlang library's, or to its own if it is abstract and may be primitive.
direct_constant(#{coq := Coq} = Session, Constant, Now, Replayed) ->
    [Text, Ours] = texts([Constant], Now) ++ texts([Constant], Replayed),
    Signature = coq2beam_query:signature(Coq, Constant),
    IsType = element(1, lists:last(Signature)) =:= type,
    Parameters = [" \"'a\"" || IsType, _ <- tl(Signature)],
    Direct = fun(New) -> tell(Coq, ["Extract Constant ", Constant, Parameters, " => ", quote(New)]) end,
    case {Ours =/= Text, IsType, coq2beam_query:has_body(Coq, Constant)} of
        {true, _, _} ->
            _ = Direct(Ours),
            [];
        {_, false, true} ->
            _ = tell(Coq, ["Transparent ", Constant]),
            Body = ["Eval cbv delta [", Constant, "] in @", Constant],
            {Copy, Dumped} = coq2beam_roots:wrap(Coq, "Copy", Constant, Body),
            _ = Direct("=" ++ Dumped),
            [Copy];
        {_, _, HasBody} ->
            Keep = IsType andalso (HasBody orelse coq2beam_names:is_identifier(Text)),
            _ = Keep orelse Direct(own(Session, lower, Constant)),
            []
    end.

own(Session, Case, Name) ->
    {_, Path} = coq2beam_extract:within(Session, Name),
    Spelled = [to_dump(upper, Module) || Module <- lists:droplast(Path)] ++ [to_dump(Case, last(Name))],
    "#" ++ integer_to_list(erlang:unique_integer([positive])) ++ " " ++ join(Spelled).

%% Rewrites the marks in the session's dump files, and returns what they then declare. What is left
%% of a copied constant becomes an axiom that nothing mentions.
-spec restore(session(), dump()) -> dump().
restore(#{dir := Dir}, Dump) ->
    Homes = maps:from_list([
        {Name, File}
     || #{file := File} = Declaration <- Dump, [C | _] = Name <- declared([Declaration]), C =:= $# orelse C =:= $=
    ]),
    case map_size(Homes) of
        0 ->
            Dump;
        _ ->
            lists:foreach(fun(File) -> restore_file(File, Homes) end, coq2beam_dump:files(Dir)),
            coq2beam_dump:read(Dir)
    end.

restore_file(Path, Homes) ->
    Mark = "(\"(?:decl:term|fixgroup:item)\",\\s+|)\"name\": \"(#\\d+ [^\"]+|=Coq2beam\\.[^\"]+)\"",
    Pieces = re:split(coq2beam_os:read(Path), Mark),
    coq2beam_os:write(Path, restore_pieces(Pieces, filename:basename(Path, ".json"), Homes)).

restore_pieces([Before, Head, Mark | Rest], File, Homes) ->
    Name = unicode:characters_to_binary(restored(binary_to_list(Mark), Head =/= <<>>, File, Homes)),
    [Before, Head, "\"name\": \"", Name, $" | restore_pieces(Rest, File, Homes)];
restore_pieces([End], _, _) ->
    [End].

restored("=" ++ _, true, _, _) ->
    ?AXIOM;
restored("=" ++ Copy, false, _, _) ->
    Copy;
restored(Mark, _, File, Homes) ->
    [_, Name] = string:split(Mark, " "),
    #{Mark := Home} = Homes,
    case Home =:= File andalso coq2beam_names:is_identifier(Name) of
        true -> Name;
        false -> join([coq2beam_names:tag(Home), Name])
    end.
