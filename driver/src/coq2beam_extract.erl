%% Runs Separate Extraction, and relates the names in its dumps to Coq's.
-module(coq2beam_extract).
-export([session/2, dump/2, probe/2, spellings/2, libraries/2, namesakes/3, within/2]).
-export_type([session/0, probe/0]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_names, [last/1, raise/1]).
-import(coq2beam_os, [fail/2, find/2]).

%% `dir` is coqtop's current folder, which holds the latest dumps. For `anchors`, see dump/2.
-type session() :: #{
    coq := coq2beam_coqtop:coq(),
    dir := file:filename(),
    libraries := [string()],
    anchors := ets:table()
}.

%% A Coq name, and the definition that is nothing but a mention of it.
-type probe() :: {string(), string()}.

%% What the bodies of ExtrErlang's constants mention.
-define(USUAL_FILES, ["Datatypes", "Specif", "Bool", "Sumbool", "List", "Decimal", "Hexadecimal"]).

%% Coq must have loaded all the libraries.
-spec session(coq2beam_coqtop:coq(), file:filename()) -> session().
session(Coq, Dir) ->
    %% Only 8.19 and later have this setting, and can have it pointing elsewhere.
    _ = ask(Coq, ["Set Extraction Output Directory ", coq2beam_coqtop:quote(Dir)]),
    Anchors = ets:new(anchors, [ordered_set]),
    #{coq => Coq, dir => Dir, libraries => coq2beam_query:libraries(Coq), anchors => Anchors}.

%% Coq prints the body of a constant that has a directive, but drops what only that body needs. If
%% a whole file goes that way, every version ends in an anomaly. An anchor, any one name from that
%% file, keeps it. Coq does not say which file it is, so the usual ones get an anchor, and if need
%% be all the others; they keep it for the rest of the run.
-spec dump(session(), [string(), ...]) -> [coq2beam_dump:declaration()].
dump(#{libraries := Libraries} = Session, Names) ->
    {Usual, Others} = lists:partition(fun(L) -> lists:member(last(L), ?USUAL_FILES) end, Libraries),
    dump(Session, Names, [Usual, Others]).

-spec dump(session(), [string()], [[string()]]) -> [coq2beam_dump:declaration()].
dump(#{coq := Coq, dir := Dir, anchors := Table} = Session, Names, Stages) ->
    Anchors = [Anchor || {Anchor} <- ets:tab2list(Table)],
    case separate_extraction(Coq, Dir, Names ++ Anchors) of
        {ok, _} ->
            coq2beam_dump:read(Dir);
        {error, Output} ->
            Stages =/= [] andalso find("(get_mpfiles)", Output) =/= [] orelse explain(Output),
            ets:insert(Table, [{A} || L <- hd(Stages), A <- coq2beam_query:anchor(Coq, L)]),
            dump(Session, Names, tl(Stages))
    end.

-spec separate_extraction(coq2beam_coqtop:coq(), string(), [string()]) -> {ok | error, string()}.
separate_extraction(Coq, Dir, Names) ->
    lists:foreach(fun(File) -> ok = file:delete(File) end, coq2beam_dump:files(Dir)),
    %% Most of a dump is indentation, which the width bounds.
    _ = tell(Coq, "Set Printing Width 20"),
    Answer = ask(Coq, ["Separate Extraction " | lists:join(" ", Names)]),
    _ = tell(Coq, "Set Printing Width 1000000"),
    Answer.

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
    Heads = maps:from_list([
        {Name, Head}
     || #{file := File, name := Name, mentions := [{_, Head} | _]} <- Dump, File =:= Top
    ]),
    maps:from_list([{Name, Head} || {Name, Probe} <- Probes, #{Probe := Head} <- [Heads]]).

%% The libraries that a dump file may stand for. Where two have one base name, Coq gives the later
%% file a number in place of any that it had.
-spec libraries(session(), string()) -> [string()].
libraries(#{libraries := Libraries}, File) ->
    case stem(File) =:= raise(File) of
        true -> [Library || Library <- Libraries, lists:suffix([$. | File], [$. | Library])];
        false -> numbered(File, [L || L <- Libraries, stem(last(L)) =:= stem(File)])
    end.

-spec numbered(string(), [string()]) -> [string()].
numbered(File, Kin) ->
    Bases = [raise(last(Library)) || Library <- Kin],
    Shared = Bases -- lists:usort(Bases),
    [L || L <- Kin, last(L) =:= File orelse lists:member(raise(last(L)), Shared)].

-spec stem(string()) -> string().
stem(Base) -> string:trim(raise(Base), trailing, "0123456789").

%% What a declaration may be called in Coq, going by its name alone.
-spec namesakes(session(), string(), coq2beam_dump:declaration()) -> [string()].
namesakes(#{coq := Coq} = Session, Class, #{file := File} = Declaration) ->
    [
        Name
     || coq2beam_dump:is_ordinary(Declaration),
        Path <- [coq2beam_names:path(coq2beam_dump:qualified(Declaration))],
        Name <- [coq2beam_names:join([Library | Path]) || Library <- libraries(Session, File)],
        coq2beam_query:exists(Coq, Class, Name)
    ].

%% The library of a full name, and the rest of the name.
-spec within(session(), string()) -> {string(), [string()]}.
within(#{libraries := Libraries}, Name) ->
    Library = lists:max([""] ++ [L || L <- Libraries, lists:prefix(L ++ ".", Name)]),
    {Library, coq2beam_names:parts(Name) -- coq2beam_names:parts(Library)}.
