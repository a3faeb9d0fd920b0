%% The project around a Coq file: its load path and coqc's flags, from the nearest _CoqProject and
%% from the command line. Every path in the result is absolute, and its folder is free of links.
-module(coq2beam_project).
-export([find/4, library/2, search_path/0, session_flags/1]).
-export_type([project/0, mapping/0]).

-import(coq2beam_os, [fail/2, find/2]).

-type tools() :: coq2beam_tools:tools().

%% "-Q" or "-R", a folder, and its logical name.
-type mapping() :: {string(), file:filename(), string()}.

%% `files` are those that the user has named. `home` is where the user would run coqc. `loose` are
%% the files' folders that no mapping covers. `facts` are what all this was concluded from.
-type project() :: #{
    files := [file:filename(), ...],
    home := file:filename(),
    settings := [file:filename()],
    load_path := [mapping()],
    loose := [file:filename()],
    flags := [[string()]],
    facts := [coq_build_stamp:fact()]
}.

%% Lists of folders that Coq searches after the load path.
-define(SEARCH_PATHS, ["ROCQPATH", "COQPATH"]).

%% The first file decides which project it is. Work is an empty folder.
-spec find([file:filename(), ...], [mapping()], tools(), file:filename()) -> project().
find(Files, Given, Tools, Work) ->
    [fail("~ts: no such file", [File]) || File <- Files, not filelib:is_regular(File)],
    [fail("~ts ~ts: no such folder", [Flag, D]) || {Flag, D, _} <- Given, not filelib:is_dir(D)],
    anchor_variables(),
    [Dir | _] = Dirs = coq2beam_os:real_paths(lists:map(fun filename:dirname/1, Files)),
    {Absent, Found} = lists:splitwith(fun(F) -> not filelib:is_regular(F) end, settings(Dir)),
    Settings = [{Path, coq2beam_os:read(Path)} || Path <- lists:sublist(Found, 1)],
    Home = hd([filename:dirname(Path) || {Path, _} <- Settings] ++ [Dir]),
    Words = lists:append([command_line(Path, Text, Tools, Work) || {Path, Text} <- Settings]),
    {Stated, Flags} = lists:partition(fun erlang:is_tuple/1, options(Words, Home)),
    Mappings = lists:filter(fun is_needed/1, Stated ++ Given),
    Tops = coq2beam_os:real_paths([Top || {_, Top, _} <- Mappings]),
    Resolved = [{Flag, Top, Name} || {{Flag, _, Name}, Top} <- lists:zip(Mappings, Tops)],
    LoadPath = without_fallback(Resolved, Home, Settings),
    AsWritten = lists:map(fun filename:dirname/1, Files) ++ [Top || {_, Top, _} <- Mappings],
    Questions =
        [{contents, Path} || Path <- Absent] ++
            [{is_folder, Top} || {_, Top, _} <- Stated] ++
            [{same_file, filename:absname(W), R} || {W, R} <- lists:zip(AsWritten, Dirs ++ Tops)],
    #{
        files => [filename:join(D, filename:basename(File)) || {D, File} <- lists:zip(Dirs, Files)],
        home => Home,
        settings => [Path || {Path, _} <- Settings],
        load_path => LoadPath,
        loose => lists:uniq([D || D <- Dirs, prefix(D, LoadPath) =:= none]),
        flags => Flags,
        facts =>
            [coq_build_stamp:contents(Path, Text) || {Path, Text} <- Settings] ++
                lists:map(fun coq_build_stamp:fact/1, Questions)
    }.

%% The name under which Coq knows a source file.
-spec library(file:filename(), project()) -> string().
library(File, #{load_path := LoadPath}) ->
    Base = filename:basename(File, ".v"),
    case prefix(filename:dirname(File), LoadPath) of
        none -> Base;
        Prefix -> coq2beam_names:join(Prefix ++ [Base])
    end.

%% The folders of installed libraries that the environment names.
-spec search_path() -> [file:filename()].
search_path() -> lists:append(lists:map(fun folders/1, ?SEARCH_PATHS)).

%% The flags that loading the compiled files needs. The others would only disturb the conversation.
-spec session_flags(project()) -> [string()].
session_flags(#{flags := Flags}) ->
    Needed = [
        "-I", "-coqlib", "-boot", "-exclude-dir",
        "-impredicative-set", "-indices-matter", "-type-in-type", "-allow-rewrite-rules"
    ],
    lists:append([Flag || [Name | _] = Flag <- Flags, lists:member(Name, Needed)]).

%% Coq will run in other folders than the user's, so relative paths would lose their meaning.
-spec anchor_variables() -> ok.
anchor_variables() ->
    Names = ["COQLIB", "ROCQLIB", "COQCORELIB", "ROCQRUNTIMELIB", "OCAMLPATH" | ?SEARCH_PATHS],
    Set = [{Name, Dirs} || Name <- Names, [_ | _] = Dirs <- [folders(Name)]],
    lists:foreach(fun({Name, Dirs}) -> os:putenv(Name, string:join(Dirs, ":")) end, Set).

-spec folders(string()) -> [file:filename()].
folders(Variable) -> [filename:absname(Dir) || Dir <- string:lexemes(os:getenv(Variable, ""), ":")].

%% The last mapping that covers a folder names it. None covers a folder whose name Coq cannot read.
-spec prefix(file:filename(), [mapping()]) -> [string()] | none.
prefix(Dir, LoadPath) ->
    Names = [
        [Name | Below]
     || {_, Top, Name} <- LoadPath,
        lists:prefix(filename:split(Top), filename:split(Dir)),
        Below <- [lists:nthtail(length(filename:split(Top)), filename:split(Dir))],
        lists:all(fun coq2beam_names:is_identifier/1, Below)
    ],
    lists:last([none | Names]).

%% coq_makefile adds `-R . Top` for files that no mapping covers. It has worked in another folder,
%% so it may not have seen that one does.
-spec without_fallback([mapping()], file:filename(), [{file:filename(), binary()}]) -> [mapping()].
without_fallback(LoadPath, Home, Settings) ->
    IsStated = fun(Text) -> re:run(Text, "[\\s\"]Top\\b(?!\\.v)") =/= nomatch end,
    Others = LoadPath -- [{"-R", Home, "Top"} || {_, Text} <- Settings, not IsStated(Text)],
    case prefix(Home, Others) of
        none -> LoadPath;
        _ -> Others
    end.

%% A project may map a copy of the Erlang library for its editor's sake. The one that matches the
%% translator takes its place.
-spec is_needed(mapping()) -> boolean().
is_needed({_, Dir, Name}) ->
    Marks = [Dir ++ "/ExtrErlang" ++ Extension || Name =:= "Erlang", Extension <- [".v", ".vo"]],
    filelib:is_dir(Dir) andalso not lists:any(fun filelib:is_regular/1, Marks).

%% Where the settings may be, the nearest place first.
-spec settings(file:filename()) -> [file:filename()].
settings(Dir) ->
    Above = [Path || Parent <- [filename:dirname(Dir)], Parent =/= Dir, Path <- settings(Parent)],
    [filename:join(Dir, "_RocqProject"), filename:join(Dir, "_CoqProject") | Above].

%% What the Makefile of coq_makefile would pass to coqc. It reads a copy of the settings, since it
%% takes a byte order mark, and in some versions a carriage return, for part of a word. The list of
%% files does not matter here, so if it is refused, as folders are by Coq 8.16, the rest is tried.
-spec command_line(file:filename(), binary(), tools(), file:filename()) -> [string()].
command_line(Settings, Text, #{makefile := Program} = Tools, Work) ->
    Plain = re:replace(Text, "\\A\\xEF\\xBB\\xBF|\\r", "", [global, {return, binary}]),
    Listed = "^[ \\t]*(?:\"[^\"\\n]*\"|[^-\\s#\"][^\\s#]*)[ \\t]*(?:#.*)?$",
    Unlisted = re:replace(Plain, Listed, "", [global, multiline, {return, binary}]),
    coq2beam_os:write(filename:join(Work, "_CoqProject"), Plain),
    case coq2beam_os:run(Program, ["-f", "_CoqProject", "-o", "Makefile"], Work) of
        {0, _} ->
            Made = coq2beam_os:text(coq2beam_os:read(filename:join(Work, "Makefile.conf"))),
            Defaults = [{"COQFLAGS", "$(COQMF_OTHERFLAGS) $(COQEXTRAFLAGS)"}],
            Stated = [{Name, Value} || [Name, Value] <- find("^(\\S+) = (.*)", Made)],
            Variables = maps:from_list(Defaults ++ Stated),
            words(expand("$(COQFLAGS) $(COQMF_COQLIBS)", Variables));
        _ when Unlisted =/= Plain ->
            command_line(Settings, Unlisted, Tools, Work);
        {_, Output} ->
            Cause = re:replace(Output, "\\s*^Usage summary.*", "", [multiline, dotall, unicode]),
            fail("~ts: coq_makefile refuses it: ~ts", [Settings, string:trim(Cause)])
    end.

%% As make would, but without its functions, which could run any program.
-spec expand(string(), #{string() => string()}) -> string().
expand(Text, Variables) ->
    Piece = fun
        (["", Name]) -> expand(maps:get(Name, Variables, ""), maps:remove(Name, Variables));
        ([Plain]) -> Plain
    end,
    lists:flatmap(Piece, find("(?|()\\$[({](\\w+)[)}]|(.[^$]*))", Text)).

%% As the shell would: quotes group, and are dropped.
-spec words(string()) -> [string()].
words(Line) ->
    Quoted = "(?|'([^']*)'|\"([^\"]*)\")",
    [
        re:replace(Word, Quoted, "\\1", [global, unicode, {return, list}])
     || [Word | _] <- find("((?:" ++ Quoted ++ "|\\S)+)", Line)
    ].

%% Mappings, and flags with their values. Dropped are those that would keep coqc from writing a full
%% .vo file in the mirror, and those that only say how it works and prints.
-spec options([string()], file:filename()) -> [mapping() | [string()]].
options([Flag, Dir, Name | Rest], Home) when Flag =:= "-Q"; Flag =:= "-R" ->
    [{Flag, filename:absname(Dir, Home), Name} | options(Rest, Home)];
options(["-include" | Rest], Home) ->
    options(["-I" | Rest], Home);
options([Flag, Dir | Rest], Home) when Flag =:= "-I"; Flag =:= "-coqlib" ->
    [[Flag, filename:absname(Dir, Home)] | options(Rest, Home)];
options([Flag, Value | Rest], Home) when
    Flag =:= "-l"; Flag =:= "-load-vernac-source";
    Flag =:= "-lv"; Flag =:= "-load-vernac-source-verbose"
->
    [["-l", Value] | options(Rest, Home)];
options(["-exclude-dir", Name | Rest], Home) ->
    [["-exclude-dir", Name] | options(Rest, Home)];
options(["-async-proofs" ++ _, [First | _] | Rest], Home) when First =/= $- ->
    options(Rest, Home);
options([Flag, _ | Rest], Home) when
    Flag =:= "-o"; Flag =:= "-dump-glob"; Flag =:= "-color"; Flag =:= "-native-compiler"
->
    options(Rest, Home);
options([Flag | Rest], Home) ->
    Dropped = ["-vos", "-vok", "-vio", "-quick", "-noglob", "-verbose", "-time", "-emacs"],
    [[Flag] || not lists:member(Flag, Dropped)] ++ options(Rest, Home);
options([], _) ->
    [].
