%% The project around a Coq file: its load path and coqc's flags, from the nearest _CoqProject and
%% from the command line. Every path in the result is absolute, and its folder is free of links.
-module(coq2beam_project).
-export([find/2, library/2]).
-export_type([project/0, mapping/0]).

-import(coq2beam_os, [fail/2]).

%% "-Q" or "-R", a folder, and its logical name.
-type mapping() :: {string(), file:filename(), string()}.

%% `home` is where the user would run coqc. `loose` is the file's folder if no mapping covers it.
-type project() :: #{
    file := file:filename(),
    home := file:filename(),
    settings := [file:filename()],
    load_path := [mapping()],
    loose := [file:filename()],
    flags := [string()]
}.

-spec find(file:filename(), [mapping()]) -> project().
find(File, Given) ->
    filelib:is_regular(File) orelse fail("~ts: no such file", [File]),
    [Dir] = coq2beam_os:real_paths([filename:dirname(File)]),
    Settings = nearest_settings(Dir),
    Home = hd([filename:dirname(Path) || Path <- Settings] ++ [Dir]),
    {Stated, Flags} = lists:partition(
        fun erlang:is_tuple/1, lists:append([entries(words(Path), Path) || Path <- Settings])
    ),
    [fail("~ts ~ts: no such folder", [Flag, D]) || {Flag, D, _} <- Given, not filelib:is_dir(D)],
    LoadPath = resolve(lists:filter(fun is_needed/1, Stated ++ Given)),
    #{
        file => filename:join(Dir, filename:basename(File)),
        home => Home,
        settings => Settings,
        load_path => LoadPath,
        loose => [Dir || prefix(Dir, LoadPath) =:= none],
        flags => Flags
    }.

%% The name under which Coq knows a source file.
-spec library(file:filename(), project()) -> string().
library(File, #{load_path := LoadPath}) ->
    Base = filename:basename(File, ".v"),
    case prefix(filename:dirname(File), LoadPath) of
        none -> Base;
        Prefix -> coq2beam_names:join(Prefix ++ [Base])
    end.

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

%% A project may map a copy of the Erlang library for its editor's sake. The one that matches the
%% translator takes its place.
-spec is_needed(mapping()) -> boolean().
is_needed({_, Dir, Name}) ->
    filelib:is_dir(Dir) andalso
        not (Name =:= "Erlang" andalso filelib:wildcard("ExtrErlang.v*", Dir) =/= []).

-spec resolve([mapping()]) -> [mapping()].
resolve([]) ->
    [];
resolve(Mappings) ->
    {Flags, Dirs, Names} = lists:unzip3(Mappings),
    lists:zip3(Flags, coq2beam_os:real_paths(Dirs), Names).

-spec nearest_settings(file:filename()) -> [file:filename()].
nearest_settings(Dir) ->
    Here = [filename:join(Dir, Name) || Name <- ["_RocqProject", "_CoqProject"]],
    case {lists:filter(fun filelib:is_regular/1, Here), filename:dirname(Dir)} of
        {[File | _], _} -> [File];
        {[], Dir} -> [];
        {[], Parent} -> nearest_settings(Parent)
    end.

%% As coq_makefile reads them: a comment runs from # to the line's end, and quotes group a word.
-spec words(file:filename()) -> [string()].
words(Settings) ->
    Text = string:trim(coq2beam_os:text(coq2beam_os:read(Settings)), leading, [16#FEFF]),
    Tokens = coq2beam_os:find("#.*|(\"[^\"]*\"?|[^\\s#]+)", Text),
    [unquote($", Word, Settings) || [Word] <- Tokens].

-spec unquote(char(), string(), file:filename()) -> string().
unquote(Quote, [Quote | Rest], Settings) ->
    lists:suffix([Quote], Rest) orelse fail("~ts: a quote is not closed", [Settings]),
    lists:droplast(Rest);
unquote(_, Word, _) ->
    Word.

%% Mappings and flags. File names and the options that only coq_makefile uses are passed over.
-spec entries([string()], file:filename()) -> [mapping() | string()].
entries([Flag, Dir, Name | Rest], Settings) when Flag =:= "-Q"; Flag =:= "-R" ->
    [{Flag, beside(Settings, Dir), Name} | entries(Rest, Settings)];
entries(["-I", Dir | Rest], Settings) ->
    ["-I", beside(Settings, Dir) | entries(Rest, Settings)];
entries(["-arg", Flags | Rest], Settings) ->
    [unquote($', Flag, Settings) || [Flag] <- coq2beam_os:find("('[^']*'?|\\S+)", Flags)] ++
        entries(Rest, Settings);
entries([Flag | _], Settings) when Flag =:= "-Q"; Flag =:= "-R"; Flag =:= "-I"; Flag =:= "-arg" ->
    fail("~ts: ~ts lacks an argument", [Settings, Flag]);
entries([_ | Rest], Settings) ->
    entries(Rest, Settings);
entries([], _) ->
    [].

-spec beside(file:filename(), file:filename()) -> file:filename().
beside(Settings, Path) -> filename:absname(Path, filename:dirname(Settings)).
