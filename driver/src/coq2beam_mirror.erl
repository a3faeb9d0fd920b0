%% Compiles a Coq file and what it requires, without writing beside the sources.
%%
%% Coq works in a mirror of the project: WORK/mirror/home/me/A.v is a link to /home/me/A.v, and so
%% for each .v and .vo on the load path. A .vo that is missing or out of date is built there.
-module(coq2beam_mirror).
-export([create/3, flags/1, library/1, compile/2]).
-export_type([mirror/0]).

-import(coq2beam_os, [fail/2, find/2]).

-include_lib("kernel/include/file.hrl").

%% `target` is the project's file under a base name that Coq accepts.
-opaque mirror() :: #{
    top := file:filename(),
    target := file:filename(),
    project := coq2beam_project:project(),
    tools := coq2beam_tools:tools()
}.

-type path() :: file:filename().
-type needs() :: #{path() => [path()]}.
-type done() :: #{path() => visiting | kept | built}.

-spec create(coq2beam_project:project(), coq2beam_tools:tools(), file:filename()) -> mirror().
create(Project, Tools, Work) ->
    #{file := File, home := Home, load_path := LoadPath, loose := Loose} = Project,
    Top = filename:join(Work, "mirror"),
    ok = filelib:ensure_path(Top ++ Home),
    lists:foreach(fun({_, Dir, _}) -> link_tree(Top, Dir) end, LoadPath),
    lists:foreach(fun(Dir) -> link_folder(Top, Dir) end, Loose),
    Base = identifier(filename:basename(File, ".v")),
    Target = filename:join(filename:dirname(File), Base ++ ".v"),
    symlink(File, Top ++ Target),
    #{top => Top, target => Target, project => Project, tools => Tools}.

-spec identifier(string()) -> string().
identifier(Base) ->
    case coq2beam_names:is_identifier(Base) of
        true -> Base;
        false -> "File_" ++ lists:append([Word || [Word] <- find("([A-Za-z0-9]+)", Base)])
    end.

%% Like Coq, this enters only the folders whose names are identifiers.
-spec link_tree(path(), path()) -> ok.
link_tree(Top, Dir) ->
    link_folder(Top, Dir),
    Names = lists:filter(fun coq2beam_names:is_identifier/1, filelib:wildcard("*", Dir)),
    Below = lists:filter(fun filelib:is_dir/1, [filename:join(Dir, Name) || Name <- Names]),
    lists:foreach(fun(Folder) -> link_tree(Top, Folder) end, Below).

-spec link_folder(path(), path()) -> ok.
link_folder(Top, Dir) ->
    ok = filelib:ensure_path(Top ++ Dir),
    Files = [filename:join(Dir, Name) || Name <- filelib:wildcard("*.{v,vo}", Dir)],
    lists:foreach(fun(File) -> symlink(File, Top ++ File) end, Files).

-spec symlink(path(), path()) -> ok.
symlink(Original, Link) ->
    _ = file:delete(Link),
    ok = file:make_symlink(Original, Link).

%% What any Coq program needs to see the mirror as the project.
-spec flags(mirror()) -> [string()].
flags(#{project := #{flags := Flags}} = Mirror) -> Flags ++ load_path(Mirror).

-spec load_path(mirror()) -> [string()].
load_path(#{top := Top, project := Project, tools := #{theories := Theories}}) ->
    #{load_path := LoadPath, loose := Loose} = Project,
    Mappings = [{"-Q", Dir, ""} || Dir <- Loose] ++ LoadPath,
    Mirrored = [[Flag, Top ++ Dir, Name] || {Flag, Dir, Name} <- Mappings],
    lists:append([["-Q", Theories, "Erlang"] | Mirrored]).

%% The name under which to require the project's file.
-spec library(mirror()) -> string().
library(#{target := Target, project := Project}) -> coq2beam_project:library(Target, Project).

%% Brings the file's .vo up to date, and returns the sources that it depends on. With `reuse`, the
%% user's own .vo files serve where they are newer than their sources. Throws {rejected, Source,
%% Output} with what coqc has said.
-spec compile(mirror(), reuse | afresh) -> [file:filename()].
compile(#{target := Target, project := #{file := File}} = Mirror, Policy) ->
    Needs = dependencies([Target], #{}, Mirror),
    _ = update(Target, #{}, {Needs, Policy, Mirror}),
    Sources = lists:usort([source(Input) || Inputs <- maps:values(Needs), Input <- Inputs]),
    [File | lists:filter(fun filelib:is_regular/1, Sources)].

-spec source(path()) -> path().
source(Path) -> filename:rootname(Path) ++ ".v".

%% The sources of the .vo files among these inputs. A library may have come without its source.
-spec required([path()]) -> [path()].
required(Inputs) ->
    [source(I) || I <- Inputs, filename:extension(I) =:= ".vo", filelib:is_regular(source(I))].

%% For each source, its inputs: the project's .vo files that it requires, and the .v that it loads.
-spec dependencies([path()], needs(), mirror()) -> needs().
dependencies([], Needs, _) ->
    Needs;
dependencies(Sources, Known, #{top := Top, tools := #{dependencies := Coqdep}} = Mirror) ->
    Links = [Top ++ Source || Source <- Sources],
    lists:foreach(fun drop_byte_order_mark/1, Links),
    Arguments = load_path(Mirror) ++ Links,
    %% What coqdep cannot read, coqc will report better.
    {_, Output} = coq2beam_os:run(Coqdep, Arguments, filename:dirname(Top)),
    Rules = [paths(Rule, Top) || [Rule] <- find("\\.required_vo: (.*)", Output)],
    Found = maps:from_list([{Source, Inputs} || [Source | Inputs] <- Rules]),
    All = maps:merge(maps:merge(maps:from_keys(Sources, []), Known), Found),
    Next = lists:usort(required(lists:append(maps:values(Found)))) -- maps:keys(All),
    dependencies(Next, All, Mirror).

%% coqc reads past one, but coqdep then misses the first sentence.
-spec drop_byte_order_mark(path()) -> ok.
drop_byte_order_mark(Link) ->
    case coq2beam_os:read(Link) of
        <<16#FEFF/utf8, Text/binary>> ->
            ok = file:delete(Link),
            coq2beam_os:write(Link, Text);
        _ ->
            ok
    end.

%% The mirrored paths in a rule for make, which may be relative to the mirror's parent.
-spec paths(string(), path()) -> [path()].
paths(Rule, Top) ->
    Plain = re:replace(Rule, "\\\\([ #:%*?[\\\\])|\\$(\\$)", "\\1\\2", [global, unicode]),
    Relative = string:replace(Plain, Top, filename:basename(Top), all),
    lists:append(find("(?:^| )(?:\\./)?mirror(/.+?\\.vo?)(?= |$)", Relative)).

%% Done tells of each source that has been visited whether it was `kept` or `built`.
-spec update(path(), done(), {needs(), reuse | afresh, mirror()}) -> done().
update(Source, Done, _) when map_get(Source, Done) =:= visiting ->
    fail("~ts requires itself, directly or through other files", [Source]);
update(Source, Done, _) when is_map_key(Source, Done) ->
    Done;
update(Source, Done, {Needs, Policy, Mirror} = Context) ->
    Inputs = maps:get(Source, Needs),
    Required = required(Inputs),
    Visit = fun(Next, Visited) -> update(Next, Visited, Context) end,
    After = lists:foldl(Visit, Done#{Source => visiting}, Required),
    IsCurrent =
        Policy =:= reuse andalso
            lists:all(fun(Other) -> maps:get(Other, After) =:= kept end, Required) andalso
            lists:all(fun(Input) -> newer(Source ++ "o", Input) end, [Source | Inputs]),
    case IsCurrent of
        true -> After#{Source := kept};
        false -> After#{Source := build(Source, Mirror)}
    end.

%% Erlang reads times in whole seconds, so test(1) decides a tie.
-spec newer(path(), path()) -> boolean().
newer(File, Than) ->
    case [file:read_file_info(Path, [raw, {time, posix}]) || Path <- [File, Than]] of
        [{ok, #file_info{mtime = Time}}, {ok, #file_info{mtime = Time}}] ->
            element(1, coq2beam_os:run(["test"], [Than, "-nt", File], ".")) =:= 1;
        [{ok, #file_info{mtime = Time}}, {ok, #file_info{mtime = Other}}] ->
            Time > Other;
        _ ->
            false
    end.

-spec build(path(), mirror()) -> built.
build(Source, #{top := Top, project := #{home := Home}, tools := #{compiler := Coqc}} = Mirror) ->
    _ = file:delete(Top ++ Source ++ "o"),
    make_room(Top ++ Source, Top ++ Home),
    Arguments = ["-q", "-noglob" | flags(Mirror)] ++ [Top ++ Source],
    case coq2beam_os:run(Coqc, Arguments, Top ++ Home) of
        {0, _} -> built;
        {_, Output} -> throw({rejected, originals(Source, Mirror), originals(Output, Mirror)})
    end.

%% A source's own extraction commands may write into folders that the mirror lacks.
-spec make_room(path(), path()) -> ok.
make_room(Source, Home) ->
    Text = coq2beam_os:text(coq2beam_os:read(Source)),
    Dirs =
        find("\\b(?:Extraction|Redirect)\\s+\"([^\"/][^\"]*)/", Text) ++
            find("\\b(?:Cd|Directory)\\s+\"([^\"/][^\"]*)", Text),
    lists:foreach(fun([Dir]) -> filelib:ensure_path(filename:join(Home, Dir)) end, Dirs).

%% Coq's words with the user's paths in place of the mirror's.
-spec originals(string(), mirror()) -> string().
originals(Text, #{top := Top, target := Target, project := #{file := File}}) ->
    Renamed = string:replace(string:replace(Text, Top, "", all), Target, File, all),
    unicode:characters_to_list(Renamed).
