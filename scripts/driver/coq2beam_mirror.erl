%% Compiles a Coq file and what it requires, without writing beside the sources.
%%
%% Coq works in a mirror of the project: WORK/mirror/home/me/A.v is a link to /home/me/A.v, and so
%% for each .v and .vo on the load path. A .vo that is missing or out of date is built there.
-module(coq2beam_mirror).
-export([create/3, flags/1, library/1, compile/2]).
-export_type([mirror/0]).

-import(coq2beam_os, [fail/2]).

-include_lib("kernel/include/file.hrl").

%% `target` is the project's file under a base name that Coq accepts.
-opaque mirror() :: #{
    top := file:filename(),
    target := file:filename(),
    project := coq2beam_project:project(),
    tools := coq2beam_tools:tools()
}.

-spec create(coq2beam_project:project(), coq2beam_tools:tools(), file:filename()) -> mirror().
create(Project, Tools, Work) ->
    #{file := File, home := Home, load_path := LoadPath, loose := Loose} = Project,
    Top = filename:join(Work, "mirror"),
    ok = filelib:ensure_path(Top ++ Home),
    [link_folder(Top, Dir, true) || {_, Dir, _} <- LoadPath],
    [link_folder(Top, Dir, false) || Dir <- Loose],
    Target = filename:join(filename:dirname(File), identifier(filename:basename(File, ".v"))) ++ ".v",
    Target =/= File andalso link(File, Top ++ Target),
    #{top => Top, target => Target, project => Project, tools => Tools}.

identifier(Base) ->
    case coq2beam_names:is_identifier(Base) of
        true -> Base;
        false -> "File_" ++ re:replace(Base, "[^A-Za-z0-9]", "_", [global, unicode, {return, list}])
    end.

link_folder(Top, Dir, Recursive) ->
    ok = filelib:ensure_path(Top ++ Dir),
    Paths = [filename:join(Dir, Name) || Name <- filelib:wildcard("*", Dir)],
    [link(Path, Top ++ Path) || Path <- Paths, lists:member(filename:extension(Path), [".v", ".vo"])],
    [
        link_folder(Top, Path, true)
     || Recursive,
        Path <- Paths,
        coq2beam_names:is_identifier(filename:basename(Path)),
        filelib:is_dir(Path),
        not lists:prefix(Path ++ "/", Top)
    ].

link(Original, Link) ->
    _ = file:delete(Link),
    ok = file:make_symlink(Original, Link).

%% What any Coq program needs to see the mirror as the project.
-spec flags(mirror()) -> [string()].
flags(#{project := #{flags := Flags}} = Mirror) -> Flags ++ load_path(Mirror).

load_path(#{top := Top, project := Project, tools := #{theories := Theories}}) ->
    #{load_path := LoadPath, loose := Loose} = Project,
    Mappings = [{"-Q", Dir, ""} || Dir <- Loose] ++ LoadPath,
    Ours = [["-Q", Theories, "Erlang"] || not lists:keymember("Erlang", 3, LoadPath)],
    lists:append(Ours ++ [[Flag, Top ++ Dir, Name] || {Flag, Dir, Name} <- Mappings]).

%% The name under which to require the project's file.
-spec library(mirror()) -> string().
library(#{target := Target, project := Project}) -> coq2beam_project:library(Target, Project).

%% Brings the file's .vo up to date, and returns the sources that it depends on. With `reuse`, the
%% user's own .vo files serve where they are newer than their sources.
-spec compile(mirror(), reuse | afresh) -> [file:filename()].
compile(#{target := Target, project := #{file := File}} = Mirror, Policy) ->
    Needs = dependencies([Target], #{}, Mirror),
    _ = update(Target, #{}, {Needs, Policy, Mirror}),
    Sources = lists:usort(lists:append([[source(N) || N <- Ns] || Ns <- maps:values(Needs)])),
    [File | lists:filter(fun filelib:is_regular/1, Sources)].

source(Path) -> filename:rootname(Path) ++ ".v".

%% For each source, the .vo files of the project that it requires and the .v files that it loads.
dependencies([], Needs, _) ->
    Needs;
dependencies(Sources, Known, #{top := Top, tools := #{dependencies := Coqdep}} = Mirror) ->
    Arguments = load_path(Mirror) ++ [Top ++ Source || Source <- Sources],
    %% What coqdep cannot read, coqc will report better.
    {_, Output} = coq2beam_os:run(Coqdep, Arguments, filename:dirname(Top)),
    Rules = [paths(Rule, Top) || [Rule] <- coq2beam_os:find("\\.required_vo: (.*)", Output)],
    Found = maps:from_list([{Source, Needs} || [Source | Needs] <- Rules]),
    All = maps:merge(maps:merge(maps:from_keys(Sources, []), Known), Found),
    Required = [source(N) || Needs <- maps:values(Found), N <- Needs, filename:extension(N) =:= ".vo"],
    Next = [S || S <- lists:usort(Required), not is_map_key(S, All), filelib:is_regular(S)],
    dependencies(Next, All, Mirror).

%% The mirrored paths in a rule for make, which may be relative to the mirror's parent.
paths(Rule, Top) ->
    Plain = re:replace(Rule, "\\\\([ #:%*?[\\\\])|\\$(\\$)", "\\1\\2", [global, unicode]),
    Relative = string:replace(Plain, Top, filename:basename(Top), all),
    lists:append(coq2beam_os:find("(?:^| )(?:\\./)?mirror(/.+?\\.vo?)(?= |$)", Relative)).

%% Done tells of each source that has been visited whether it was `kept` or `built`.
update(Source, Done, {Needs, Policy, Mirror} = Context) ->
    case Done of
        #{Source := visiting} ->
            fail("~ts requires itself, directly or through other files", [Source]);
        #{Source := _} ->
            Done;
        #{} ->
            Inputs = maps:get(Source, Needs),
            Required = [S || [_ | _] = I <- Inputs, S <- [source(I)], S =/= I, is_map_key(S, Needs)],
            After = lists:foldl(
                fun(Next, Acc) -> update(Next, Acc, Context) end, Done#{Source => visiting}, Required
            ),
            Current =
                Policy =:= reuse andalso
                    lists:all(fun(S) -> maps:get(S, After) =:= kept end, Required) andalso
                    lists:all(fun(Input) -> newer(Source ++ "o", Input) end, [Source | Inputs]),
            After#{Source := if Current -> kept; true -> build(Source, Mirror) end}
    end.

%% Erlang reads times in whole seconds, so test(1) decides a tie.
newer(File, Than) ->
    case [file:read_file_info(Path, [raw, {time, posix}]) || Path <- [File, Than]] of
        [{ok, #file_info{mtime = Time}}, {ok, #file_info{mtime = Time}}] ->
            element(1, coq2beam_os:run(["test"], [Than, "-nt", File], ".")) =:= 1;
        [{ok, #file_info{mtime = Time}}, {ok, #file_info{mtime = Other}}] ->
            Time > Other;
        _ ->
            false
    end.

build(Source, #{top := Top, project := #{home := Home}, tools := #{compiler := Coqc}} = Mirror) ->
    _ = file:delete(Top ++ Source ++ "o"),
    make_room(Top ++ Source, Top ++ Home),
    Arguments = ["-q", "-noglob" | flags(Mirror)] ++ [Top ++ Source],
    case coq2beam_os:run(Coqc, Arguments, Top ++ Home) of
        {0, _} -> built;
        {_, Output} -> throw({coq, originals(Source, Mirror), originals(Output, Mirror)})
    end.

%% A source's own extraction commands may write into folders that the mirror lacks.
make_room(Source, Home) ->
    Text = coq2beam_os:text(coq2beam_os:read(Source)),
    Pattern = "\\b(?|(?:Extraction|Redirect)\\s+\"([^\"/][^\"]*)/|(?:Cd|Directory)\\s+\"([^\"/][^\"]*))",
    [filelib:ensure_path(filename:join(Home, Dir)) || [Dir] <- coq2beam_os:find(Pattern, Text)].

%% Coq's words with the user's paths in place of the mirror's.
originals(Text, #{top := Top, target := Target, project := #{file := File}}) ->
    Renamed = string:replace(string:replace(Text, Top, "", all), Target, File, all),
    unicode:characters_to_list(Renamed).
