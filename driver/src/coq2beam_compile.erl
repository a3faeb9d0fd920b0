%% Gives each source in the mirror (see coq2beam_mirror) its .vo: the user's own if that was made from
%% this very text, or one from the cache, or else a new one from coqc. Independent files are compiled
%% side by side.
%%
%% Installed libraries are not looked at here. If one has changed, Coq refuses to load what was
%% compiled against it, and the caller starts again `afresh`.
-module(coq2beam_compile).
-export([all/2, ask_at_end/2]).
-export_type([policy/0]).

-import(coq2beam_os, [fail/2, find/2, read/1]).

-include_lib("kernel/include/file.hrl").

%% `reuse` says which earlier .vo files may serve.
-type policy() :: #{reuse := all | cached | none, cache => file:filename()}.

-type path() :: file:filename().
-type mirror() :: coq2beam_mirror:mirror().

%% Whether each finished source has the user's .vo.
-type done() :: #{path() => kept | built}.

%% Throws {rejected, Source, Output} with what coqc has said.
-spec all(mirror(), policy()) -> ok.
all(#{needs := Needs} = Mirror, Policy) ->
    schedule(lists:sort(maps:keys(Needs)), #{}, #{}, {Mirror, Policy}).

-spec schedule([path()], #{pid() => path()}, done(), {mirror(), policy()}) -> ok.
schedule([], Running, _, _) when Running =:= #{} ->
    ok;
schedule(Waiting, Running, Done, {Mirror, Policy} = Context) ->
    Unmet = fun(Source) -> [R || R <- required(Source, Mirror), not is_map_key(R, Done)] end,
    IsFull = map_size(Running) >= erlang:system_info(schedulers_online),
    case not IsFull andalso lists:search(fun(Source) -> Unmet(Source) =:= [] end, Waiting) of
        {value, Source} ->
            Job = start(fun() -> provide(Source, Done, Mirror, Policy) end),
            schedule(Waiting -- [Source], Running#{Job => Source}, Done, Context);
        false when Running =:= #{} ->
            %% Any long enough walk through what is still waiting ends in a cycle.
            Circular = lists:foldl(fun(_, Source) -> hd(Unmet(Source)) end, hd(Waiting), Waiting),
            fail("~ts requires itself, directly or through other files", [Circular]);
        false ->
            {Source, How, Rest} = await(Running),
            schedule(Waiting, Rest, Done#{Source => How}, Context)
    end.

%% The job sends back its result or its exception.
-spec start(fun(() -> kept | built)) -> pid().
start(Job) ->
    Caller = self(),
    spawn(fun() ->
        Caller ! {self(), try Job() catch Class:Reason:Stack -> {Class, Reason, Stack} end}
    end).

%% After a failure the other jobs run to their end, so that none writes into a later attempt.
-spec await(Running) -> {path(), kept | built, Running} when Running :: #{pid() => path()}.
await(Running) ->
    receive
        {Job, Outcome} when is_map_key(Job, Running) ->
            {Source, Rest} = maps:take(Job, Running),
            case Outcome of
                {Class, Reason, Stack} ->
                    _ = [receive {Other, _} -> ok end || Other <- maps:keys(Rest)],
                    erlang:raise(Class, Reason, Stack);
                How ->
                    {Source, How, Rest}
            end
    end.

-spec required(path(), mirror()) -> [path()].
required(Source, Mirror) -> element(1, coq2beam_mirror:inputs(Source, Mirror)).

-spec provide(path(), done(), mirror(), policy()) -> kept | built.
provide(Source, Done, #{top := Top, texts := Texts} = Mirror, #{reuse := Reuse} = Policy) ->
    {Required, Read} = coq2beam_mirror:inputs(Source, Mirror),
    Compiled = Top ++ Source ++ "o",
    _ = file:delete(Compiled),
    IsEarlier = fun(R) -> maps:get(R, Done) =:= kept andalso in_order(R ++ "o", Source ++ "o") end,
    IsCurrent =
        Reuse =:= all andalso
            lists:all(IsEarlier, Required) andalso
            not lists:any(fun(File) -> is_map_key(File, Texts) end, Read) andalso
            is_made_from(Source, maps:get(Source, Texts)),
    case {IsCurrent, Policy} of
        {true, _} ->
            ok = file:make_symlink(Source ++ "o", Compiled),
            kept;
        {false, #{cache := Cache}} ->
            Inputs = [Source | Read] ++ [Other ++ "o" || Other <- Required],
            through_cache(Source, key(Inputs, Mirror), Cache, Reuse, Mirror);
        {false, _} ->
            build(Source, Mirror)
    end.

%% A .vo does not say which text it came from, but the .aux and .glob files that coqc writes with it
%% do. They may stem from another run of coqc than the .vo, one that failed or made no .vo; the
%% order of the files' times shows that.
-spec is_made_from(path(), binary()) -> boolean().
is_made_from(Source, Text) ->
    Digest = string:lowercase(binary:encode_hex(erlang:md5(Text))),
    Aux = filename:join(filename:dirname(Source), [$. | filename:basename(Source, ".v")] ++ ".aux"),
    {Witness, Pattern} =
        case filelib:is_regular(Aux) of
            true -> {Aux, ["\\ACOQAUX1 ", Digest, " (?s:.*) vo_compile_time "]};
            false -> {filename:rootname(Source) ++ ".glob", ["\\ADIGEST ", Digest]}
        end,
    in_order(Source, Source ++ "o") andalso in_order(Source ++ "o", Witness) andalso
        re:run(read(Witness), Pattern, [{capture, none}]) =:= match.

%% Whether both exist and the first is no newer. Erlang reads whole seconds; test(1) decides a tie.
-spec in_order(path(), path()) -> boolean().
in_order(First, Second) ->
    case [file:read_file_info(Path, [raw, {time, posix}]) || Path <- [First, Second]] of
        [{ok, #file_info{mtime = Time}}, {ok, #file_info{mtime = Time}}] ->
            element(1, coq2beam_os:run(["test"], [First, "-nt", Second], ".")) =:= 1;
        [{ok, #file_info{mtime = Earlier}}, {ok, #file_info{mtime = Later}}] ->
            Earlier < Later;
        _ ->
            false
    end.

%% All that decides what coqc makes of a source. A namesake can change what a Require means.
-spec key([path()], mirror()) -> binary().
key(Inputs, #{top := Top, project := Project, tools := #{version := Version}}) ->
    Contents = [{Input, erlang:md5(read(Top ++ Input))} || Input <- Inputs],
    Settings = [maps:get(Key, Project) || Key <- [home, load_path, flags]],
    erlang:md5(term_to_binary({Version, Settings, coq2beam_project:search_path(), Contents})).

%% The cache has one entry for each source: its key, a checksum and the .vo. Runs that share the
%% cache wait for each other, so that only one of them compiles the file.
-spec through_cache(path(), binary(), path(), all | cached | none, mirror()) -> built.
through_cache(Source, Key, Cache, Reuse, #{top := Top} = Mirror) ->
    Name = binary_to_list(binary:encode_hex(erlang:md5(unicode:characters_to_binary(Source)))),
    Entry = filename:join(coq2beam_os:make_folder(Cache), Name),
    Compiled = Top ++ Source ++ "o",
    coq2beam_os:locked(Entry, fun() ->
        case Reuse =/= none andalso cached(Key, read(Entry)) of
            false ->
                built = build(Source, Mirror),
                Bytes = read(Compiled),
                coq2beam_os:write(Entry, [Key, erlang:md5(Bytes), Bytes]);
            Bytes ->
                coq2beam_os:write(Compiled, Bytes)
        end
    end),
    built.

-spec cached(binary(), binary()) -> binary() | false.
cached(Key, Entry) ->
    case Entry of
        <<Key:16/binary, Sum:16/binary, Bytes/binary>> -> erlang:md5(Bytes) =:= Sum andalso Bytes;
        _ -> false
    end.

-spec build(path(), mirror()) -> built.
build(Source, Mirror) ->
    case coqc([], Source, Mirror) of
        {0, _} -> built;
        {_, Output} -> throw({rejected, coq2beam_mirror:original(Source, Mirror), Output})
    end.

%% What Coq would answer to a query at the end of the file to extract from.
-spec ask_at_end(mirror(), unicode:chardata()) -> string().
ask_at_end(#{top := Top, targets := [Target | _]} = Mirror, Query) ->
    Answer = filename:join(filename:dirname(Top), "answer"),
    Sentence = ["\nRedirect ", coq2beam_coqtop:quote(Answer), " ", Query, ".\n"],
    Text = read(Top ++ Target),
    coq2beam_os:write(Top ++ Target, [Text, unicode:characters_to_binary(Sentence)]),
    {Status, _} = coqc(["-vok"], Target, Mirror),
    coq2beam_os:write(Top ++ Target, Text),
    [Char || Status =:= 0, Char <- coq2beam_os:text(read(Answer ++ ".out"))].

-spec coqc([string()], path(), mirror()) -> {non_neg_integer(), string()}.
coqc(Mode, Source, #{top := Top, project := Project, tools := #{compiler := Coqc}} = Mirror) ->
    #{home := Home, flags := Flags} = Project,
    make_room(Top ++ Source, Top ++ Home),
    Common = lists:append([["-q", "-noglob" | Mode] | Flags]) ++ coq2beam_mirror:load_path(Mirror),
    coq2beam_os:run(Coqc, Common ++ [Top ++ Source], Top ++ Home).

%% A source's own extraction commands may write into folders that the mirror lacks.
-spec make_room(path(), path()) -> ok.
make_room(Source, Home) ->
    Text = coq2beam_os:text(read(Source)),
    Dirs =
        find("\\b(?:Extraction|Redirect)\\s+\"([^\"/][^\"]*)/", Text) ++
            find("\\b(?:Cd|Directory)\\s+\"([^\"/][^\"]*)", Text),
    lists:foreach(fun([Dir]) -> filelib:ensure_path(filename:join(Home, Dir)) end, Dirs).
