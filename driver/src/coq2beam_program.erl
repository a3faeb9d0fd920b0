%% Extracts the roots and runs the translator on the dumps. Most programs are extracted once. One is
%% extracted again if its dumps show a directive for another language, two directives with the same
%% text, or a type or an axiom that its name in the dump does not identify.
-module(coq2beam_program).
-export([extract/2, translate/5, reachable/2]).
-export_type([program/0]).

%% `dir` holds the dumps, and `forms` are what Coq has said about them.
-type program() :: #{
    dir := file:filename(),
    forms := [[string(), ...]],
    index := coq2beam_dump:index(),
    types := coq2beam_types:types(),
    overridden := [{Name :: string(), Text :: string()}]
}.

-type session() :: coq2beam_extract:session().
-type dump() :: [coq2beam_dump:declaration()].

%% The names to extract, the libraries whose directives have been looked at, and what came of that.
-type state() :: #{
    wanted := [string()],
    examined := [string()],
    changes := [coq2beam_override:change()],
    probes := [coq2beam_extract:probe()]
}.

-type root() :: coq2beam_roots:root().

%% The options that matter here. Each attribute is a list of tuples of strings. Structs are named
%% after `module`, in a companion too.
-type settings() :: #{
    module => string(),
    style => string(),
    emit => string(),
    optimise => boolean(),
    list_overrides => boolean(),
    attributes => [{atom() | string(), [[string()]]}],
    atom() => term()
}.

-define(SIDE_FILE, "side.sexp").

-spec extract(session(), [root()]) -> program().
extract(Session, Roots) ->
    Wrappers = [Wrapper || #{wrapper := Wrapper} <- Roots],
    Start = #{wanted => Wrappers, examined => [], changes => [], probes => []},
    Program = extract(Session, Roots, Start),
    refuse_lost_code(Session, reachable(Roots, Program)),
    Program.

%% Each library is examined at most once, and each name wanted or probed once, so this ends.
-spec extract(session(), [root()], state()) -> program().
extract(Session, Roots, #{wanted := Wanted, probes := Probes} = State) ->
    Explicit = fun(Name) -> may_be_explicit(Session, Name, State) end,
    Names = Wanted ++ [Probe || {_, Probe} <- Probes],
    try coq2beam_extract:dump(coq2beam_extract:for_running(Session, Explicit), Names) of
        {Dir, Dump} -> review(Session, Roots, Dir, Dump, State)
    catch
        throw:{unexamined, Library} -> extract(Session, Roots, examine(Session, [Library], State))
    end.

%% A constant gets back its implicit arguments for the sake of an overridden directive, but not if
%% it has a directive that is kept.
-spec may_be_explicit(session(), string(), state()) -> boolean().
may_be_explicit(Session, Name, #{examined := Examined, changes := Changes}) ->
    {Library, _} = coq2beam_extract:within(Session, Name),
    Library =:= "" orelse lists:member(Library, Examined) orelse throw({unexamined, Library}),
    Kept = [Own || #{name := Own} = Change <- Changes, not is_map_key(overridden, Change)],
    length(Kept) < length(Changes) andalso not lists:member(Name, Kept).

-spec review(session(), [root()], file:filename(), dump(), state()) -> program().
review(Session, Roots, Dir, Dump, #{changes := Changes} = State) ->
    Program = #{
        dir => Dir,
        index => coq2beam_dump:index(Dump),
        forms => [],
        types => [],
        overridden => [{Name, Text} || #{name := Name, overridden := Text} <- Changes]
    },
    Examined = examine(Session, coq2beam_foreign:suspects(Session, Dump), State),
    IsCurrent = fun(New) -> maps:remove(examined, New) =:= maps:remove(examined, State) end,
    Mended =
        case IsCurrent(Examined) of
            true -> mend(Session, missing(reachable(Roots, Program)), Examined);
            false -> Examined
        end,
    case IsCurrent(Mended) of
        true -> settle_types(Session, Roots, Dump, Program, Mended);
        false -> extract(Session, Roots, Mended)
    end.

-spec missing(dump()) -> [tuple()].
missing(Terms) ->
    Mentions = [M || #{mentions := Ms} = Term <- Terms, coq2beam_dump:is_ordinary(Term), M <- Ms],
    lists:usort([Mention || Mention <- Mentions, element(1, Mention) =:= missing]).

-spec examine(session(), [string()], state()) -> state().
examine(Session, Libraries, #{examined := Examined} = State) ->
    New = Libraries -- Examined,
    Changes = [Change || New =/= [], Change <- coq2beam_override:libraries(Session, New)],
    changed(Changes, State#{examined := Examined ++ New}).

-spec changed([coq2beam_override:change()], state()) -> state().
changed(New, #{wanted := Wanted, changes := Changes} = State) ->
    Copies = [Copy || #{wanted := Copies} <- New, Copy <- Copies],
    State#{wanted := Wanted ++ Copies, changes := Changes ++ New}.

%% Coq leaves out what only the body of a constant with a directive needs. Where no copy can keep
%% it, as in a sealed module, it is asked for by name. Behind a text, that takes a mark.
-spec mend(session(), [tuple()], state()) -> state().
mend(_, [], State) ->
    State;
mend(#{coq := Coq, libraries := Libraries} = Session, Missing, #{wanted := Wanted} = State) ->
    Names = fun
        ({missing, Text}) ->
            [Name || {Mark, Name} <- marks(State), Mark =:= Text];
        ({missing, File, Own}) ->
            Candidates = coq2beam_extract:names(Session, #{file => File, name => Own}),
            [Name || Name <- Candidates, coq2beam_query:locate(Coq, Name) =/= []]
    end,
    Found = lists:map(Names, Missing),
    Mended = State#{wanted := lists:uniq(Wanted ++ lists:append(Found))},
    Directed = [
        element(1, coq2beam_extract:within(Session, Constant))
     || Mended =:= State, Constant <- coq2beam_query:directed_constants(Coq, Libraries)
    ],
    examine(Session, lists:usort(Directed), Mended).

-spec marks(state()) -> [{string(), string()}].
marks(#{changes := Changes}) -> [Mark || #{marks := Marks} <- Changes, Mark <- Marks].

%% The original of a copy decides its terms, so it must be in the dump.
-spec settle_types(session(), [root()], dump(), program(), state()) -> program().
settle_types(Session, Roots, Dump, Program, #{wanted := Wanted, probes := Probes} = State) ->
    Spellings = maps:to_list(coq2beam_extract:spellings(Probes, Dump)),
    Known = marks(State) ++ [{Spelling, Name} || {Name, Spelling} <- Spellings],
    Types = coq2beam_types:identify(Session, Dump, Known),
    Probed = [Name || {Name, _} <- Probes],
    Needed = coq2beam_types:probes(Session, Types) ++ coq2beam_libraries:probes(Session, Dump),
    Unclear = Needed -- Probed,
    Extracted = Wanted ++ [Probe || {_, Probe} <- Probes],
    Facts = [F || Unclear =:= [], F <- coq2beam_types:describe(Session, Types, Extracted)],
    Groups = coq2beam_types:groups(Facts),
    Absent = [O || {O, _} <- Groups, is_list(O)] -- (Probed ++ [N || #{name := N} <- Facts]),
    %% A directive keeps a type of one field boxed, and its copies must follow.
    Unboxed = [
        Name
     || {_, Members} <- Groups,
        lists:any(fun(#{boxed := Boxed}) -> Boxed end, Members),
        #{boxed := false, name := Name} <- Members
    ],
    case {Unclear ++ Absent, Unboxed} of
        {[], []} ->
            IsLazy = lists:any(fun(#{coinductive := Coinductive}) -> Coinductive end, Facts),
            Cofixpoints = [Form || IsLazy, Form <- coq2beam_cofix:forms(Session, Dump)],
            Libraries = coq2beam_libraries:forms(Session, Dump, Known, Types),
            Forms = coq2beam_types:forms(Facts, Groups, Known) ++ Cofixpoints ++ Libraries,
            Program#{types := Types, forms := Forms};
        {Names, _} ->
            More = [coq2beam_extract:probe(Session, Name) || Name <- Names],
            Boxed = [coq2beam_override:undo(Session, Name) || Name <- Unboxed],
            extract(Session, Roots, changed(Boxed, State#{probes := Probes ++ More}))
    end.

%% Writes Stem.core or Stem.erl, which it returns, and Stem.hrl. Places in the dumps mean nothing to
%% the user, so the translator's messages lose them.
-spec translate(program(), [root()], string(), coq2beam_tools:tools(), settings()) ->
    file:filename().
translate(#{dir := Dir} = Program, Roots, Stem, #{translator := Translator}, Settings) ->
    report(maps:get(overridden, Program), maps:get(list_overrides, Settings, false)),
    {Types, Terms} = lists:partition(fun is_type/1, Roots),
    Forms =
        maps:get(forms, Program) ++
            [["structs", Module] || #{module := Module, style := "elixir"} <- [Settings]] ++
            [["header", Name] || #{dumped := Name} <- Types] ++
            [
                ["attribute", to_text(Name) | Tuple]
             || {Name, Tuples} <- maps:get(attributes, Settings, []), Tuple <- [[] | Tuples]
            ],
    Text = unicode:characters_to_binary(lists:map(fun form/1, Forms)),
    coq2beam_os:write(filename:join(Dir, ?SIDE_FILE), Text),
    Emit = maps:get(emit, Settings, "core"),
    Code = Stem ++ "." ++ Emit,
    Arguments = lists:append([
        ["-m", filename:basename(Stem), "-o", Code, "--hrl", Stem ++ ".hrl", "--strict", "*"],
        ["--emit=" ++ Emit, "--style=" ++ maps:get(style, Settings, "coq")],
        ["-O0" || not maps:get(optimise, Settings, true)],
        ["-e" ++ Export ++ "=" ++ Name || #{export := Export, dumped := Name} <- Terms],
        ["--layouts", coq2beam_dump:layouts_file(Dir) | coq2beam_dump:files(Dir)],
        [?SIDE_FILE || Forms =/= []]
    ]),
    {Status, Output} = coq2beam_os:run(Translator, Arguments, Dir),
    Place = "\\S+\\.(?:json|sexp)(?::\\d+)+",
    Unplaced = re:replace(Output, " at " ++ Place, "", [global, unicode]),
    Messages = re:replace(Unplaced, "^" ++ Place, "coq2beam", [global, multiline, unicode]),
    coq2beam_os:say("~ts", [Messages]),
    Status < 128 orelse
        coq2beam_os:fail("the translator was stopped by signal ~b", [Status - 128]),
    Status =:= 0 orelse coq2beam_os:fail("the translator refuses this program", []),
    Code.

-spec report([{string(), string()}], Listed :: boolean()) -> ok.
report([], _) ->
    ok;
report(Overridden, Listed) ->
    Count =
        case length(Overridden) of
            1 -> "1 directive for another language";
            Many -> [integer_to_list(Many), " directives for other languages"]
        end,
    Rest =
        case Listed of
            true -> [":" | [["\n  ", Name, " => ", Old] || {Name, Old} <- lists:sort(Overridden)]];
            false -> "; --list-overrides shows which"
        end,
    coq2beam_os:say("coq2beam: overrode ~ts~ts~n", [Count, Rest]).

-spec is_type(map()) -> boolean().
is_type(Root) -> maps:get(kind, Root, value) =:= type.

-spec to_text(atom() | string()) -> string().
to_text(Name) -> lists:flatten(io_lib:format("~ts", [Name])).

-spec form([string(), ...]) -> unicode:chardata().
form([Head | Words]) ->
    Escape = fun(Word) -> re:replace(Word, "[\\\\|]", "\\\\&", [global, unicode]) end,
    ["(", Head, [[" |", Escape(Word), "|"] || Word <- Words], ")\n"].

%% The terms that these roots may run.
-spec reachable([coq2beam_roots:root()], program()) -> [coq2beam_dump:declaration()].
reachable(Roots, #{index := Index}) ->
    Terms = [coq2beam_dump:term(Name, Index) || #{dumped := Name} = R <- Roots, not is_type(R)],
    coq2beam_dump:reachable(Terms, Index).

%% A module's member that is an axiom to extraction and not to Coq has lost its code to a sealed
%% functor.
-spec refuse_lost_code(session(), dump()) -> true.
refuse_lost_code(#{coq := Coq} = Session, Terms) ->
    Dropped = [
        coq2beam_dump:qualified(Term)
     || #{body := unused, directive := Directive} = Term <- Terms,
        lists:member(Directive, [none, other, undone])
    ],
    Dropped =:= [] orelse
        coq2beam_os:fail(
            "a directive for another language makes Coq leave out the code of ~ts.~n"
            "End its definition with `Defined`, and do not `Reset Extraction Inline` after the "
            "directive; or move the directive to a file that this one does not require.",
            [lists:join(", ", Dropped)]
        ),
    Lost = [
        Name
     || #{body := axiom, name := Dumped} = Term <- Terms,
        lists:member($., Dumped),
        Name <- coq2beam_extract:namesakes(Session, "Constant", Term),
        not coq2beam_query:is_assumption(Coq, Name)
    ],
    Lost =:= [] orelse
        coq2beam_os:fail(
            "Coq extracts ~ts as an axiom, with no code, because it comes from a sealed functor.~n"
            "Write `Module F (X : S) <: T` in place of `: T`. To hide the result, seal it where "
            "the functor is applied: `Module M : T := F A`.",
            [lists:join(", ", Lost)]
        ).
