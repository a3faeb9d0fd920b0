%% Copies each target's files from its work folder to ebin/, doc/chunks/, include/ and src/, and takes
%% them away again when the target leaves the configuration. A .erl is then compiled like any other.
%%
%% The last two are shared by all profiles, so they do not show what this profile's other code was
%% compiled against. The manifest does.
-module(coq_build_files).
-export([deliver/4, restore/1, forget/1, clean/1, manifest/1, modules/1]).
-export([read/1, write/2, text/1, fail/2]).
-export_type([folders/0]).

-type path() :: unicode:chardata().

%% `sources` are the folders of the application's Erlang.
-type folders() :: #{project := path(), sources := [path()], ebin := path(), work := path()}.
-type job() :: #{file := string(), work := string(), atom() => term()}.
-type copy() :: {From :: string(), To :: string()}.

%% Start is when this build began, in seconds.
-spec deliver([job()], folders(), integer(), Changing :: fun(() -> term())) -> ok | noop.
deliver(Jobs, Folders, Start, Changing) ->
    Erlang = erlang_sources(Folders),
    Works = [Work || #{work := Work} <- Jobs],
    Gone = work_folders(Folders) -- Works,
    Wanted = copies(Works, Folders),
    Outdated = [Copy || Copy <- Wanted, differs(Copy)],
    Obsolete = [Old || {_, To} = Old <- copies(Gone, Folders) ++ delivered(Folders),
                       not lists:keymember(To, 2, Wanted)],
    IsOurs = fun(File) -> lists:keymember(File, 2, Wanted ++ Obsolete) andalso not is_users(File) end,
    refuse_namesakes(Jobs, [Source || {_, File} = Source <- Erlang, not IsOurs(File)]),
    _ = [fail("~ts is not a generated header; move it, or use -m", [To])
         || {_, To} <- Outdated, is_users(To)],
    Summary = erlang:md5(term_to_binary(lists:sort([{To, read(From)} || {From, To} <- Wanted]))),
    IsChange = Works ++ Gone =/= [] andalso
        (file:read_file(manifest(Folders)) =/= {ok, Summary} orelse
         not lists:all(fun is_source/1, Outdated)),
    _ = [Changing() || IsChange],
    _ = [outlast(Start) || lists:any(fun is_source/1, Outdated)],
    remove(Obsolete),
    %% Neither tool notices that a header has gone, as a clean build would.
    _ = [file:delete(beam(Module, Folders)) || Obsolete =/= [], {Module, _} <- Erlang],
    %% Changing may have removed the modules of structs, along with Elixir's own.
    _ = [copy(Copy) || {_, To} = Copy <- Wanted, lists:member(Copy, Outdated) orelse not filelib:is_file(To)],
    Modules = [filename:basename(To) || {_, To} = Copy <- Wanted, not is_header(Copy)],
    _ = [write(delivery_list(Folders), term_to_binary(Modules)) || IsChange],
    _ = [write(manifest(Folders), Summary) || IsChange],
    lists:foreach(fun file:del_dir_r/1, Gone),
    case IsChange orelse Outdated =/= [] of
        true -> ok;
        false -> noop
    end.

%% After the other compilers. When a Coq target has replaced a source file, they delete "its" .beam.
-spec restore(folders()) -> ok | {error, unicode:chardata()}.
restore(Folders) ->
    try
        Lost = [Copy || Copy <- copies(work_folders(Folders), Folders), differs(Copy)],
        _ = [fail("a Coq target and another source both make ~ts; use -m", [filename:basename(To)])
             || {_, To} <- Lost, filelib:is_regular(To)],
        lists:foreach(fun copy/1, Lost)
    catch
        throw:{coq_build, Message} -> {error, Message}
    end.

%% Makes the next build compile every Coq file.
-spec forget(folders()) -> ok.
forget(#{work := Work}) ->
    lists:foreach(fun file:delete/1, files("cache/*", text(Work)) ++ files("*/built", text(Work))).

-spec clean(folders()) -> ok.
clean(#{work := Work} = Folders) ->
    remove(copies(work_folders(Folders), Folders) ++ delivered(Folders)),
    _ = file:del_dir_r(Work),
    ok.

-spec manifest(folders()) -> string().
manifest(#{work := Work}) -> filename:join(text(Work), "manifest").

%% The modules that the last build delivered. A target that stays may no longer make all of it.
-spec delivered(folders()) -> [copy()].
delivered(Folders) ->
    try
        [{Name, place(Name, Folders)} || Name <- binary_to_term(read(delivery_list(Folders)))]
    catch
        _:_ -> []
    end.

-spec delivery_list(folders()) -> string().
delivery_list(#{work := Work}) -> filename:join(text(Work), "modules").

%% Those of the present targets, and of any that are about to go.
-spec modules(folders()) -> [module()].
modules(Folders) ->
    [list_to_atom(filename:rootname(filename:basename(To)))
     || {_, To} <- copies(work_folders(Folders), Folders), has_extension(To, [".beam", ".erl"])].

-spec refuse_namesakes([job()], [{string(), string()}]) -> ok.
refuse_namesakes(Jobs, Erlang) ->
    Coq = [{filename:rootname(filename:basename(Code)), File}
           || #{work := Work, file := File} <- Jobs, Code <- files("*.{beam,erl}", Work)],
    _ = [fail("~ts and ~ts both make the module `~ts`; use -m", [File, Other, Module])
         || {Module, File} = Made <- Coq,
            {Same, Other} <- (Coq -- [Made]) ++ Erlang,
            Same =:= Module],
    ok.

%% Each module with its file.
-spec erlang_sources(folders()) -> [{string(), string()}].
erlang_sources(#{sources := Dirs}) ->
    [{filename:rootname(filename:basename(File)), File}
     || Dir <- Dirs, File <- files("**/*.{erl,xrl,yrl}", text(Dir))].

-spec beam(string(), folders()) -> string().
beam(Module, #{ebin := Ebin}) -> filename:join(text(Ebin), Module ++ ".beam").

%% Both tools compile Erlang again if a source is newer than the .beam, in whole seconds, and the
%% last build may have ended in the second in which this one began. Files' times lag by a tick.
-spec outlast(integer()) -> ok.
outlast(Second) -> timer:sleep(max(0, (Second + 1) * 1000 + 20 - os:system_time(millisecond))).

-spec is_header(copy()) -> boolean().
is_header({_, To}) -> filename:extension(To) =:= ".hrl".

-spec is_source(copy()) -> boolean().
is_source({_, To}) -> has_extension(To, [".erl", ".hrl"]).

-spec has_extension(string(), [string()]) -> boolean().
has_extension(File, Extensions) -> lists:member(filename:extension(File), Extensions).

-spec work_folders(folders()) -> [string()].
work_folders(#{work := Work}) -> files("[0-9A-F]*", text(Work)).

-spec copies([string()], folders()) -> [copy()].
copies(Works, Folders) ->
    [{File, place(filename:basename(File), Folders)}
     || Work <- Works, File <- files("*.{beam,hrl,erl}", Work) ++ files("doc/chunks/*", Work)].

-spec place(string(), folders()) -> string().
place(Name, #{project := Project, ebin := Ebin, sources := Sources}) ->
    Folder =
        case {filename:extension(Name), Sources} of
            {".beam", _} -> text(Ebin);
            {".chunk", _} -> filename:join(filename:dirname(text(Ebin)), "doc/chunks");
            {".hrl", _} -> filename:join(text(Project), "include");
            {".erl", [First | _]} -> text(First);
            {".erl", []} -> fail("--emit=erl needs a folder for Erlang sources", [])
        end,
    filename:join(Folder, Name).

%% An unchanged header keeps its date, so the modules that include it are not compiled again.
-spec differs(copy()) -> boolean().
differs({From, To}) -> file:read_file(To) =/= {ok, read(From)}.

-spec copy(copy()) -> ok.
copy({From, To}) -> write(To, read(From)).

-spec remove([copy()]) -> ok.
remove(Copies) ->
    _ = [file:delete(To) || {_, To} <- Copies, not is_users(To)],
    ok.

-spec is_users(string()) -> boolean().
is_users(File) ->
    case file:read_file(File) of
        {ok, <<"%% Generated by miniml2core", _/binary>>} -> false;
        {ok, _} -> has_extension(File, [".erl", ".hrl"]);
        _ -> false
    end.

-spec files(string(), string()) -> [string()].
files(Pattern, Dir) -> [filename:join(Dir, Name) || Name <- filelib:wildcard(Pattern, Dir)].

-spec read(string()) -> binary().
read(File) ->
    case file:read_file(File) of
        {ok, Bytes} -> Bytes;
        {error, Reason} -> fail("cannot read ~ts: ~ts", [File, file:format_error(Reason)])
    end.

%% By a rename, so that an interrupted build leaves no half of a file.
-spec write(string(), binary()) -> ok.
write(File, Bytes) ->
    Part = File ++ ".part",
    Outcomes = [filelib:ensure_dir(File), file:write_file(Part, Bytes), file:rename(Part, File)],
    _ = [fail("cannot write ~ts: ~ts", [File, file:format_error(Why)]) || {error, Why} <- Outcomes],
    ok.

-spec text(unicode:chardata()) -> string().
text(Text) -> unicode:characters_to_list(Text).

-spec fail(io:format(), [term()]) -> no_return().
fail(Format, Values) -> throw({coq_build, io_lib:format(Format, Values)}).
