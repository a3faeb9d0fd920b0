%% Keeps a project's Coq modules up to date by running coq2beam; shared by rebar3 and mix.
%%
%% Each target has a work folder, named by a hash of its command line, that holds coq2beam's output
%% and a stamp: hashes of all that the output depends on. The .beam and .hrl files are copied from
%% there to ebin/ and include/. When a target leaves the configuration, so do its copies.
-module(coq_build_targets).
-export([build/2, clean/1]).
-export_type([target/0, folders/0]).

-type word() :: atom() | unicode:chardata().
-type path() :: file:filename_all().
-type target() :: {File :: word(), Roots :: [word()]}
                | {File :: word(), Roots :: [word()], Options :: [word()]}.
-type folders() :: #{project := path(), ebin := path(), work := path()}.

-spec build([target()], folders()) -> ok | noop | {error, unicode:chardata()}.
build(Targets, Folders) ->
    try
        Jobs = [{work_folder(Arguments, Folders), Arguments}
                || Arguments <- lists:map(fun arguments/1, Targets)],
        Gone = work_folders(Folders) -- [Work || {Work, _} <- Jobs],
        Stale = [Job || {Work, _} = Job <- Jobs, not is_fresh(Work)],
        lists:foreach(fun(Work) -> remove(Work, Folders) end, Gone),
        lists:foreach(fun({Work, Arguments}) -> run(Work, Arguments, Folders) end, Stale),
        Copied = [To || {Work, _} <- Jobs, {From, To} <- copies(Work, Folders), update(From, To)],
        case Gone ++ Copied of
            [] -> noop;
            _ -> ok
        end
    catch
        throw:{?MODULE, Message} -> {error, Message}
    end.

-spec clean(folders()) -> ok.
clean(Folders) -> lists:foreach(fun(Work) -> remove(Work, Folders) end, work_folders(Folders)).

-spec arguments(term()) -> [string()].
arguments({File, Roots}) ->
    arguments({File, Roots, []});
arguments({File, [_ | _] = Roots, Options}) when is_list(Options) ->
    lists:map(fun text/1, Options ++ [File | Roots]);
arguments(Other) ->
    fail("a Coq target is {File, Roots} or {File, Roots, Options}, not ~tp", [Other]).

-spec text(term()) -> string().
text(Word) when is_atom(Word) -> atom_to_list(Word);
text(Word) when is_list(Word); is_binary(Word) -> unicode:characters_to_list(Word);
text(_) -> fail("a Coq target's roots and options are lists of strings or atoms", []).

-spec work_folder([string()], folders()) -> string().
work_folder(Arguments, #{work := Work}) ->
    Hash = erlang:md5(unicode:characters_to_binary(lists:join(0, Arguments))),
    filename:join(text(Work), text(binary:encode_hex(Hash))).

-spec work_folders(folders()) -> [string()].
work_folders(#{work := Work}) -> files("*", text(Work)).

-spec run(string(), [string()], folders()) -> ok.
run(Work, Arguments, #{project := Project}) ->
    ok = filelib:ensure_path(Work),
    %% With nouse_stdio, Coq's messages go straight to the user.
    Port = open_port({spawn_executable, coq2beam()},
                     [{args, ["-o", Work, "--deps", filename:join(Work, "deps") | Arguments]},
                      {cd, Project}, nouse_stdio, exit_status]),
    receive
        {Port, {exit_status, 0}} -> ok = file:write_file(filename:join(Work, "stamp"), stamp(Work));
        {Port, {exit_status, _}} -> fail("coq2beam ~ts failed", [lists:join(" ", Arguments)])
    end.

-spec coq2beam() -> string().
coq2beam() ->
    case os:find_executable("coq2beam") of
        false -> fail("coq2beam is not on the PATH; install miniml2core", []);
        Path -> Path
    end.

-spec is_fresh(string()) -> boolean().
is_fresh(Work) ->
    case file:read_file(filename:join(Work, "stamp")) of
        {ok, Stamp} -> Stamp =:= stamp(Work);
        {error, _} -> false
    end.

%% Contents decide, not dates, which are too coarse; but a newly installed coq2beam counts.
-spec stamp(string()) -> binary().
stamp(Work) ->
    {ok, Deps} = file:read_file(filename:join(Work, "deps")),
    Sources = [file:read_file(Path) || Path <- binary:split(Deps, <<"\n">>, [global, trim_all])],
    erlang:md5(term_to_binary({filelib:last_modified(coq2beam()), Sources})).

-spec copies(string(), folders()) -> [{From :: string(), To :: path()}].
copies(Work, #{project := Project, ebin := Ebin}) ->
    [{File, filename:join(Folder, filename:basename(File))}
     || {Pattern, Folder} <- [{"*.beam", Ebin}, {"*.hrl", filename:join(Project, "include")}],
        File <- files(Pattern, Work)].

%% An unchanged header keeps its date, so the modules that include it are not compiled again.
-spec update(string(), path()) -> Changed :: boolean().
update(From, To) ->
    {ok, Contents} = file:read_file(From),
    file:read_file(To) =/= {ok, Contents} andalso
        begin
            is_ours(To) orelse fail("~ts is not a generated header; move it, or use -m", [To]),
            ok = filelib:ensure_dir(To),
            ok = file:write_file(To, Contents),
            true
        end.

-spec remove(string(), folders()) -> ok.
remove(Work, Folders) ->
    _ = [file:delete(To) || {_, To} <- copies(Work, Folders), is_ours(To)],
    ok = file:del_dir_r(Work).

%% include/ also holds the user's own headers.
-spec is_ours(path()) -> boolean().
is_ours(Copy) ->
    case {text(filename:extension(Copy)), file:read_file(Copy)} of
        {_, {ok, <<"%% Generated by miniml2core", _/binary>>}} -> true;
        {".hrl", {ok, _}} -> false;
        _ -> true
    end.

-spec files(string(), string()) -> [string()].
files(Pattern, Folder) -> [filename:join(Folder, Name) || Name <- filelib:wildcard(Pattern, Folder)].

-spec fail(io:format(), [term()]) -> no_return().
fail(Format, Values) -> throw({?MODULE, io_lib:format(Format, Values)}).
