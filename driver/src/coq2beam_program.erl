%% Extracts the roots until the dumps are fit for the translator. For most programs once is enough;
%% foreign directives, or a type that its name does not identify, call for another round.
-module(coq2beam_program).
-export([extract/2, translate/5, reachable/2]).
-export_type([program/0]).

%% `files` are the translator's inputs, in `dir`.
-type program() :: #{
    dir := file:filename(),
    files := [file:filename()],
    index := coq2beam_dump:index(),
    types := coq2beam_types:types()
}.

-type session() :: coq2beam_extract:session().
-type dump() :: [coq2beam_dump:declaration()].

%% The names to extract, the libraries that have been overridden and probed, and those probes.
-type state() :: #{
    wanted | overridden | probed => [string()], probes => [coq2beam_extract:probe()]
}.

-type root() :: coq2beam_roots:root().

%% The options that matter here. Each attribute is a list of tuples of strings.
-type settings() :: #{
    optimise => boolean(),
    list_overrides => boolean(),
    attributes => [{atom() | string(), [[string()]]}],
    atom() => term()
}.

-define(SIDE_FILE, "types.sexp").
-define(MODULE_FILE, "module.sexp").

-spec extract(coq2beam_extract:session(), [coq2beam_roots:root()]) -> program().
extract(#{dir := Dir} = Session, Roots) ->
    Wrappers = [Wrapper || #{wrapper := Wrapper} <- Roots],
    Start = #{wanted => Wrappers, overridden => [], probed => [], probes => []},
    {Dump, Types} = settle(Session, Start),
    Side = unicode:characters_to_binary(coq2beam_types:side_file(Session, Types, Wrappers)),
    coq2beam_os:write(filename:join(Dir, ?SIDE_FILE), Side),
    Dumps = [filename:basename(File) || File <- coq2beam_dump:files(Dir)],
    Program = #{
        dir => Dir,
        files => Dumps ++ [?SIDE_FILE || Side =/= <<>>],
        index => coq2beam_dump:index(Dump),
        types => Types
    },
    refuse_sealed(Session, reachable(Roots, Program)),
    Program.

%% Each library is overridden and probed at most once, so this ends.
-spec settle(session(), state()) -> {dump(), coq2beam_types:types()}.
settle(Session, #{wanted := Wanted, overridden := Done, probes := Probes} = State) ->
    Marked = coq2beam_extract:dump(Session, Wanted ++ [Probe || {_, Probe} <- Probes]),
    Dump = coq2beam_marks:restore(Session, Marked),
    case lists:usort(coq2beam_foreign:suspects(Session, Dump)) -- Done of
        [] ->
            settle_types(Session, Dump, State);
        Suspects ->
            Copies = coq2beam_override:libraries(Session, Suspects),
            settle(Session, State#{wanted := Wanted ++ Copies, overridden := Done ++ Suspects})
    end.

-spec settle_types(session(), dump(), state()) -> {dump(), coq2beam_types:types()}.
settle_types(Session, Dump, #{probed := Done, probes := Probes} = State) ->
    Types = coq2beam_types:identify(Session, Dump, Probes),
    Unclear = [coq2beam_extract:libraries(Session, File) || {#{file := File}, unknown} <- Types],
    Libraries = lists:usort(lists:append(Unclear)) -- Done,
    case coq2beam_types:probes(Session, Libraries) of
        [] -> {Dump, Types};
        More -> settle(Session, State#{probed := Done ++ Libraries, probes := Probes ++ More})
    end.

%% Writes Stem.core and Stem.hrl, and returns the first. Places in the dumps mean nothing to the
%% user, so the translator's messages lose them.
-spec translate(program(), [root()], string(), coq2beam_tools:tools(), settings()) ->
    file:filename().
translate(#{dir := Dir, files := Files}, Roots, Stem, #{translator := Translator}, Settings) ->
    {Types, Terms} = lists:partition(fun is_type/1, Roots),
    Forms =
        [["header", Name] || #{dumped := Name} <- Types] ++
            [
                ["attribute", to_text(Name) | Tuple]
             || {Name, Tuples} <- maps:get(attributes, Settings, []), Tuple <- [[] | Tuples]
            ],
    Text = unicode:characters_to_binary(lists:map(fun form/1, Forms)),
    coq2beam_os:write(filename:join(Dir, ?MODULE_FILE), Text),
    Core = Stem ++ ".core",
    Arguments = lists:append([
        ["-m", filename:basename(Stem), "-o", Core, "--hrl", Stem ++ ".hrl", "--strict", "*"],
        ["-O0" || not maps:get(optimise, Settings, true)],
        ["-e" ++ Export ++ "=" ++ Name || #{export := Export, dumped := Name} <- Terms],
        Files,
        [?MODULE_FILE || Forms =/= []]
    ]),
    {Status, Output} = coq2beam_os:run(Translator, Arguments, Dir),
    Place = "^\\S+\\.(json|sexp)(:\\d+)*:",
    coq2beam_os:say("~ts", [re:replace(Output, Place, "coq2beam:", [global, multiline, unicode])]),
    Status =:= 0 orelse coq2beam_os:fail("the translator refuses this program", []),
    Core.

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
-spec refuse_sealed(session(), dump()) -> true.
refuse_sealed(#{coq := Coq} = Session, Terms) ->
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
