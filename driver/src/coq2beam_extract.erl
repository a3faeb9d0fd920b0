%% Runs Separate Extraction, and relates the names in its dumps to Coq's.
-module(coq2beam_extract).
-export([session/3, for_running/2, dump/2, run/2, probe/2, spellings/2]).
-export([libraries/2, names/2, namesakes/3, within/2, stem/1]).
-export_type([session/0, probe/0]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_names, [last/1, raise/1]).
-import(coq2beam_os, [fail/2, find/2]).

%% `dir` is coqtop's current folder. For `anchors` and `explicit`, see run/2.
-type session() :: #{
    coq := coq2beam_coqtop:coq(),
    dir := file:filename(),
    translator := coq2beam_os:command(),
    libraries := [string()],
    by_stem := #{string() => [string()]},
    explicit := fun((string()) -> boolean()),
    may_lose_arguments := boolean(),
    unsafe_implicits := boolean(),
    anchors := ets:table()
}.

%% A Coq name, and the definition that is nothing but a mention of it.
-type probe() :: {string(), string()}.

%% What the bodies of ExtrErlang's constants mention.
-define(USUAL_FILES, ["Datatypes", "Specif", "Bool", "Sumbool", "List", "Decimal", "Hexadecimal"]).

%% Coq must have loaded all the libraries.
-spec session(coq2beam_coqtop:coq(), file:filename(), coq2beam_tools:tools()) -> session().
session(Coq, Dir, #{translator := Translator}) ->
    %% Only 8.19 and later have this setting, and can have it pointing elsewhere.
    _ = ask(Coq, ["Set Extraction Output Directory ", coq2beam_coqtop:quote(Dir)]),
    Libraries = coq2beam_query:libraries(Coq),
    #{
        coq => Coq,
        dir => Dir,
        translator => Translator,
        libraries => Libraries,
        by_stem => maps:groups_from_list(fun(Library) -> stem(last(Library)) end, Libraries),
        anchors => ets:new(anchors, [ordered_set]),
        explicit => fun(_) -> false end,
        may_lose_arguments => true,
        unsafe_implicits => find("(is off)", tell(Coq, "Test Extraction SafeImplicits")) =/= []
    }.

%% Most dumps only answer a question. One that is to be run may lose an argument that its code needs
%% only if the user has unset SafeImplicits.
-spec for_running(session(), fun((string()) -> boolean())) -> session().
for_running(#{unsafe_implicits := Unsafe} = Session, Explicit) ->
    Session#{explicit := Explicit, may_lose_arguments := Unsafe}.

%% A new folder of JSON dumps, and what they declare.
-spec dump(session(), [string(), ...]) -> {file:filename(), [coq2beam_dump:declaration()]}.
dump(#{coq := Coq, translator := Translator} = Session, Names) ->
    %% Most of a dump is indentation, which the width bounds.
    _ = tell(Coq, "Set Printing Width 20"),
    Folder = run(Session, Names),
    _ = tell(Coq, "Set Printing Width 1000000"),
    {Folder, coq2beam_dump:read(Translator, Folder)}.

%% Extracts to the current language, into a new folder.
%%
%% Coq prints the body of a constant that has a directive, but drops what only that body needs. If
%% a whole file goes that way, every version ends in an anomaly. An anchor, any one name from that
%% file, keeps it. Coq does not say which file it is, so the usual ones get an anchor, and if need
%% be all the others; they keep it for the rest of the run.
%%
%% Coq's own definition may need an argument that `Extraction Implicit` has taken from it, or from
%% its callers, for the sake of a directive. It gets that back if `explicit` allows. Coq tells of such
%% an argument only with SafeImplicits, so that is on until nothing else helps.
-spec run(session(), [string(), ...]) -> file:filename().
run(#{coq := Coq, libraries := Libraries} = Session, Names) ->
    _ = tell(Coq, "Set Extraction SafeImplicits"),
    {Usual, Others} = lists:partition(fun(L) -> lists:member(last(L), ?USUAL_FILES) end, Libraries),
    run(Session, Names, [Usual, Others], []).

-spec run(session(), [string()], [[string()]], Restored :: [string()]) -> file:filename().
run(#{coq := Coq, dir := Dir, anchors := Table} = Session, Names, Stages, Restored) ->
    Anchors = [Anchor || {Anchor} <- ets:tab2list(Table)],
    {Verdict, Output} = ask(Coq, ["Separate Extraction " | lists:join(" ", Names ++ Anchors)]),
    Folder = put_aside(Dir),
    Implicit = [
        Name
     || [Short] <- find("An implicit occurs[^:]*:[^.]*?\\sof\\s+(\\S+)\\.(?:\\s|$)", Output),
        {_, Name, true} <- coq2beam_query:locate(Coq, Short),
        (maps:get(explicit, Session))(Name)
    ],
    Allowed =
        maps:get(may_lose_arguments, Session) andalso find("(An implicit occurs)", Output) =/= [],
    case {Verdict, Implicit -- Restored} of
        {ok, _} ->
            Folder;
        {error, [Name | _]} ->
            _ = tell(Coq, ["Extraction Implicit ", Name, " []"]),
            run(Session, Names, Stages, [Name | Restored]);
        {error, []} when Allowed ->
            _ = tell(Coq, "Unset Extraction SafeImplicits"),
            run(Session, Names, Stages, Restored);
        {error, []} ->
            Stages =/= [] andalso find("(get_mpfiles)", Output) =/= [] orelse explain(Output),
            ets:insert(Table, [{A} || L <- hd(Stages), A <- coq2beam_query:anchor(Coq, L)]),
            run(Session, Names, tl(Stages), Restored)
    end.

%% Moves the files that Coq has written.
-spec put_aside(file:filename()) -> file:filename().
put_aside(Dir) ->
    Files = filelib:wildcard("*.{json,ml,mli}", Dir),
    Folder = filename:join(Dir, integer_to_list(erlang:unique_integer([positive]))),
    ok = file:make_dir(Folder),
    _ = [ok = file:rename(filename:join(Dir, F), filename:join(Folder, F)) || F <- Files],
    Folder.

-spec explain(string()) -> no_return().
explain(Output) ->
    Words = string:lexemes(Output, " \n"),
    Error = re:replace(lists:join(" ", Words), "^.*?Error: ", "", [unicode]),
    [{Cause, Remedy} | _] =
        [{Cause, Remedy} || {Pattern, Remedy} <- remedies(), [Cause] <- find(Pattern, Error)],
    fail("Coq cannot extract this program: ~ts~ts", [Cause, Remedy]).

%% The part of Coq's error to quote, and what to do about it.
-spec remedies() -> [{Pattern :: string(), Remedy :: string()}].
remedies() ->
    [
        {"(.*has a Prop instance.*?\\.)(?: |$)",
            "\nA pair, sigT or other data type holds nothing but proofs there. "
            "Hold them in /\\, ex or a record in Prop instead."},
        {"(.*has no body.*?Declare Module.*?\\.)",
            "\nDefine that module, or move the code that uses it into a functor."},
        {"(Stack overflow\\.?)",
            "\nA term is nested too deeply. Raise the hard limit of `ulimit -s`, "
            "or let the program compute the value."},
        {"(.+)", ""}
    ].

%% A dump that includes a probe shows how it spells that name: as Coq does, or by a directive.
-spec probe(session(), string()) -> probe().
probe(#{coq := Coq}, Name) ->
    Probe = "probe_" ++ integer_to_list(erlang:unique_integer([positive])),
    _ = tell(Coq, ["Definition ", Probe, " := @", Name]),
    {Name, Probe}.

%% What extraction erases or unboxes has no spelling.
-spec spellings([probe()], [coq2beam_dump:declaration()]) -> #{string() => string()}.
spellings(Probes, Dump) ->
    Top = coq2beam_coqtop:top(),
    Heads = maps:from_list([{N, H} || #{file := File, name := N, head := H} <- Dump, File =:= Top]),
    maps:from_list([{Name, Head} || {Name, Probe} <- Probes, #{Probe := Head} <- [Heads]]).

%% The libraries that a dump file may stand for. Where two have one base name, Coq gives the later
%% file a number in place of any that it had.
-spec libraries(session(), string()) -> [string()].
libraries(#{by_stem := ByStem}, File) ->
    Kin = maps:get(stem(File), ByStem, []),
    case stem(File) =:= raise(File) of
        true -> [Library || Library <- Kin, raise(last(Library)) =:= raise(File)];
        false -> numbered(File, Kin)
    end.

-spec numbered(string(), [string()]) -> [string()].
numbered(File, Kin) ->
    Bases = [raise(last(Library)) || Library <- Kin],
    Shared = Bases -- lists:usort(Bases),
    [L || L <- Kin, last(L) =:= File orelse lists:member(raise(last(L)), Shared)].

%% What the names that extraction makes of one name have in common.
-spec stem(string()) -> string().
stem(Base) -> string:trim(raise(Base), trailing, "0123456789").

%% What a declaration may be called in Coq, going by its name alone.
-spec names(session(), #{file := string(), name := string(), atom() => term()}) -> [string()].
names(Session, #{file := File, name := Name}) ->
    [coq2beam_names:join([Library, Name]) || Library <- libraries(Session, File)].

%% Those of them that Coq knows, for a declaration that has its own name.
-spec namesakes(session(), string(), coq2beam_dump:declaration()) -> [string()].
namesakes(#{coq := Coq} = Session, Class, Declaration) ->
    [
        Name
     || coq2beam_dump:is_ordinary(Declaration),
        Name <- names(Session, Declaration),
        coq2beam_query:exists(Coq, Class, Name)
    ].

%% The library of a full name, and the rest of the name.
-spec within(session(), string()) -> {string(), [string()]}.
within(#{libraries := Libraries}, Name) ->
    Library = lists:max([""] ++ [L || L <- Libraries, lists:prefix(L ++ ".", Name)]),
    {Library, coq2beam_names:parts(Name) -- coq2beam_names:parts(Library)}.
