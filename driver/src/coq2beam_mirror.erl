%% The mirror: a private copy of the project, in which Coq can work without writing beside the sources.
%%
%% WORK/home/me/A.v stands for /home/me/A.v. Most files on the load path are symbolic links. Those
%% that the user's files need are real copies, so that every later step sees the same text, even if
%% the user saves a file during the run.
-module(coq2beam_mirror).
-export([create/3, load_path/1, library/1, library/2, inputs/2, original/2]).
-export([facts/2, find_in_code/3, code/2, pieces/2]).
-export_type([mirror/0]).

-import(coq2beam_os, [find/2]).

-type path() :: file:filename().

%% `targets` are the project's files under base names that Coq accepts. `needs` has the sources to
%% compile, each with the .vo files that it requires and the other files that it reads. `texts` has
%% the contents of all that was copied.
-type mirror() :: #{
    top := path(),
    project := coq2beam_project:project(),
    tools := coq2beam_tools:tools(),
    targets := [path(), ...],
    listings := [{path(), coq_build_stamp:depth(), [binary()]}],
    needs := #{path() => [path()]},
    texts := #{path() => binary()}
}.

%% Strings, and comments, which nest and may hold strings, and a way to pass over them.
-define(PROSE, "(?:\"[^\"]*\"|(\\(\\*(?:[^(*\"]++|\"[^\"]*\"|(?-1)|\\*(?!\\))|\\()*+\\*\\)))").
-define(NOT_CODE, ?PROSE "(*SKIP)(*F)|").

%% Top is an empty folder.
-spec create(coq2beam_project:project(), coq2beam_tools:tools(), path()) -> mirror().
create(Project, Tools, Top) ->
    #{files := Files, home := Home, load_path := LoadPath, loose := Loose} = Project,
    Folders = lists:uniq([{Dir, deep} || {_, Dir, _} <- LoadPath] ++ [{Dir, flat} || Dir <- Loose]),
    Listings = [{Dir, Depth, coq_build_stamp:libraries(Dir, Depth)} || {Dir, Depth} <- Folders],
    Listed = [coq2beam_os:text(File) || {_, _, Libraries} <- Listings, File <- Libraries],
    Targets = lists:map(fun acceptable/1, Files),
    Links = maps:from_list(lists:zip(Listed ++ Targets, Listed ++ Files)),
    Dirs = [Home | [Dir || {Dir, _} <- Folders]] ++ lists:map(fun filename:dirname/1, Listed),
    _ = [coq2beam_os:make_folder(Top ++ Dir) || Dir <- lists:usort(Dirs)],
    maps:foreach(fun(Link, File) -> ok = file:make_symlink(File, Top ++ Link) end, Links),
    coq2beam_os:reword(Top, ""),
    _ = [coq2beam_os:reword(Top ++ T, File) || {T, File} <- lists:zip(Targets, Files), T =/= File],
    explore(lists:uniq(Targets), #{
        top => Top, project => Project, tools => Tools, targets => Targets,
        listings => Listings, needs => #{}, texts => #{}
    }).

-spec acceptable(path()) -> path().
acceptable(File) ->
    Base = filename:basename(File, ".v"),
    Words = [Word || [Word] <- find("([A-Za-z0-9]+)", Base)],
    case coq2beam_names:is_identifier(Base) of
        true -> File;
        false -> filename:join(filename:dirname(File), lists:append(["File_" | Words]) ++ ".v")
    end.

%% The user's file for a path in the mirror, less Top.
-spec original(path(), mirror()) -> path().
original(Path, #{targets := Targets, project := #{files := Files}}) ->
    proplists:get_value(Path, lists:zip(Targets, Files), Path).

%% What a Coq program needs to see the mirror as the project.
-spec load_path(mirror()) -> [string()].
load_path(#{top := Top, project := Project, tools := #{theories := Theories}}) ->
    #{load_path := LoadPath, loose := Loose} = Project,
    Mappings = [{"-Q", Dir, ""} || Dir <- lists:reverse(Loose)] ++ LoadPath,
    Mirrored = [[Flag, Top ++ Dir, Name] || {Flag, Dir, Name} <- Mappings],
    lists:append([["-Q", Theories, "Erlang"] | Mirrored]).

%% The name under which to require the file to extract from.
-spec library(mirror()) -> string().
library(#{targets := [Target | _]} = Mirror) -> library(Target, Mirror).

-spec library(path(), mirror()) -> string().
library(Source, #{project := Project}) -> coq2beam_project:library(Source, Project).

%% The sources that must be compiled before this one, and the other files that it reads, among them
%% the libraries that have come without a source.
-spec inputs(path(), mirror()) -> {Required :: [path()], Read :: [path()]}.
inputs(Source, #{needs := Needs}) ->
    HasSource = fun(Input) -> is_map_key(source(Input), Needs) end,
    {Compiled, Read} = lists:partition(HasSource, maps:get(Source, Needs)),
    {lists:map(fun source/1, Compiled), Read}.

-spec source(path()) -> path() | none.
source(Input) ->
    case filename:extension(Input) of
        ".vo" -> lists:droplast(Input);
        _ -> none
    end.

%% What the mirror was made from, as far as it bears on libraries with these base names.
-spec facts([string()], mirror()) -> [coq_build_stamp:fact()].
facts(Names, #{listings := Listings, texts := Texts} = Mirror) ->
    [coq_build_stamp:among(Names, Dir, Depth, Files) || {Dir, Depth, Files} <- Listings] ++
        [coq_build_stamp:contents(original(P, Mirror), Text) || {P, Text} <- maps:to_list(Texts)].

%% What the one group of Pattern matches in a copied file, outside its comments and strings.
-spec find_in_code(string(), path(), mirror()) -> [string()].
find_in_code(Pattern, File, #{texts := Texts}) ->
    [Match || [_, Match] <- find(?NOT_CODE ++ Pattern, coq2beam_os:text(maps:get(File, Texts)))].

%% The bytes of a copied file, with only a space and the line breaks for each comment and string.
-spec code(path(), mirror()) -> binary().
code(File, Mirror) ->
    Breaks = fun(Prose) -> [$\s | [Byte || <<Byte>> <= Prose, Byte =:= $\n]] end,
    iolist_to_binary([[Code | Breaks(Prose)] || {Code, Prose} <- pieces(File, Mirror)]).

%% Those bytes as stretches of code, each with the comment or string that ends it.
-spec pieces(path(), mirror()) -> [{Code :: binary(), Prose :: binary()}].
pieces(File, #{texts := Texts}) ->
    Groups = re:split(maps:get(File, Texts), "(" ++ ?PROSE ++ ")", [group]),
    [{Code, hd(Rest ++ [<<>>])} || [Code | Rest] <- Groups].

%% Copies these sources and all that they need.
-spec explore([path()], mirror()) -> mirror().
explore([], Mirror) ->
    Mirror;
explore(Sources, #{top := Top, project := #{flags := Flags}} = Before) ->
    Preludes = lists:append([candidates(File, Before) || ["-l", File] <- Flags]),
    Copy = fun(Source, Mirror) -> copy([Source | Preludes], [], Mirror) end,
    {Reads, #{needs := Known} = Copied} = lists:mapfoldl(Copy, Before, Sources),
    Scripts = [File || File <- lists:usort(lists:append(Reads)), filename:extension(File) =:= ".v"],
    Rules = rules(Scripts, Copied),
    Found = [
        {Source, lists:usort([I || F <- Read, I <- [F | maps:get(F, Rules, [])]]) -- [Source]}
     || {Source, Read} <- lists:zip(Sources, Reads)
    ],
    Inputs = lists:usort(lists:append([Needed || {_, Needed} <- Found])),
    {Libraries, Others} = lists:partition(fun(I) -> source(I) =/= none end, Inputs),
    {_, After} = copy(Others, [], Copied),
    Needs = maps:merge(Known, maps:from_list(Found)),
    Next = [source(I) || I <- Libraries, filelib:is_regular(Top ++ source(I))],
    explore(Next -- maps:keys(Needs), After#{needs := Needs}).

%% Copies these files and those that they name. coqdep misses the ones outside the load path.
-spec copy([path()], [path()], mirror()) -> {[path()], mirror()}.
copy([], Done, Mirror) ->
    {Done, Mirror};
copy([File | Rest], Done, #{texts := Texts} = Mirror) when not is_map_key(File, Texts) ->
    Text = coq2beam_os:read(original(File, Mirror)),
    Path = maps:get(top, Mirror) ++ File,
    _ = coq2beam_os:make_folder(filename:dirname(Path)),
    _ = file:delete(Path),
    %% coqc reads past a byte order mark, but coqdep then misses the first sentence.
    coq2beam_os:write(Path, re:replace(Text, "\\A\\xEF\\xBB\\xBF", "")),
    copy([File | Rest], Done, Mirror#{texts := Texts#{File => Text}});
copy([File | Rest], Done, Mirror) ->
    Pattern = "\\b(?:Load(?:\\s+Verbose)?|Extra\\s+Dependency)\\s+\"([^\"]+)\"",
    Names = find_in_code(Pattern, File, Mirror),
    Named = lists:usort(lists:append([candidates(Name, Mirror) || Name <- Names])),
    copy(lists:uniq(Rest ++ Named) -- [File | Done], [File | Done], Mirror).

%% The files that Coq may find under this name.
-spec candidates(string(), mirror()) -> [path()].
candidates(Name, #{project := #{home := Home}, listings := Listings}) ->
    Below = [coq2beam_os:text(filename:dirname(F)) || {_, _, Files} <- Listings, F <- Files],
    Dirs = lists:usort([Home | [Dir || {Dir, _, _} <- Listings]] ++ Below),
    Paths = [filename:absname(Name ++ Extension, Dir) || Dir <- Dirs, Extension <- ["", ".v"]],
    lists:map(fun normal/1, lists:filter(fun filelib:is_regular/1, Paths)).

%% Without "..", which could lead out of the mirror.
-spec normal(path()) -> path().
normal(Path) ->
    Step = fun
        ("..", Dir) -> filename:dirname(Dir);
        (".", Dir) -> Dir;
        (Name, Dir) -> filename:join(Dir, Name)
    end,
    lists:foldl(Step, "/", filename:split(Path)).

%% What coqdep says of each file. It gives up at one that it cannot read, which coqc will report
%% better.
-spec rules([path()], mirror()) -> #{path() => [path()]}.
rules(Files, #{top := Top, project := Project, tools := #{dependencies := Coqdep}} = Mirror) ->
    Flags = [Flag || [Name, _] = Flag <- maps:get(flags, Project), Name =/= "-l"],
    Arguments = lists:append(Flags) ++ load_path(Mirror) ++ [Top ++ File || File <- Files],
    case coq2beam_os:run(Coqdep, Arguments, filename:dirname(Top)) of
        {Status, _} when Status =/= 0, length(Files) > 1 ->
            lists:foldl(fun(File, All) -> maps:merge(All, rules([File], Mirror)) end, #{}, Files);
        {_, Output} ->
            Rules = [paths(Rule, Top) || [Rule] <- find("\\.required_vo: (.*)", Output)],
            maps:from_list([{Source, Inputs} || [Source | Inputs] <- Rules])
    end.

%% The mirrored paths in a rule for make, which may be relative to the mirror's parent.
-spec paths(string(), path()) -> [path()].
paths(Rule, Top) ->
    Plain = re:replace(Rule, "\\\\([] #:%*?[\\\\])|\\$(\\$)", "\\1\\2", [global, unicode]),
    Relative = string:replace(Plain, Top, filename:basename(Top), all),
    Pattern = "(?:^| )(?:\\./)?" ++ filename:basename(Top) ++ "(/.+?\\.vo?)(?= |$)",
    [normal(Path) || [Path] <- find(Pattern, Relative)].
