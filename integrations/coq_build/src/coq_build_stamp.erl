%% A stamp lists the facts that a module was built from. Each is a question and its answer, such as
%% "what is the hash of this file?". coq2beam writes down the answers that it saw. The plugins ask the
%% questions again, and rebuild the module if an answer has changed.
%%
%% coq2beam is compiled with this module too. The two VMs may encode file names differently, so a
%% path in a fact is a binary.
-module(coq_build_stamp).
-export([fact/1, contents/2, libraries/2, among/4, holds/2]).
-export_type([fact/0, question/0, depth/0, answers/0]).

-include_lib("kernel/include/file.hrl").

-type path() :: file:filename_all().
-type depth() :: flat | deep.
-type question() :: {contents, path()}
                  | {is_folder, path()}
                  | {same_file, path(), path()}
                  | {libraries, path(), depth()}
                  | {variable, string()}
                  | {program, string()}.

%% The second form is about only those libraries in a folder that have one of these base names.
-type fact() :: {question(), Answer :: term()} | {question(), Names :: [binary()], [binary()]}.
-type answers() :: #{question() => term()}.

-spec fact(question()) -> fact().
fact({Kind, Path}) when Kind =:= contents; Kind =:= is_folder -> answered({Kind, raw(Path)});
fact({same_file, Path, Other}) -> answered({same_file, raw(Path), raw(Other)});
fact(Question) -> answered(Question).

-spec answered(question()) -> fact().
answered(Question) -> {Question, answer(Question)}.

%% For a file that the caller has read: it may have been saved again since.
-spec contents(path(), binary()) -> fact().
contents(Path, Bytes) -> {{contents, raw(Path)}, erlang:md5(Bytes)}.

%% A new file matters only if it could take the place of a library that was loaded.
-spec among([string()], path(), depth(), Libraries :: [binary()]) -> fact().
among(Names, Dir, Depth, Libraries) ->
    Bases = lists:usort(lists:map(fun raw/1, Names)),
    {{libraries, raw(Dir), Depth}, Bases, named(Bases, Libraries)}.

%% Answers spares the next stamp the questions that this one has asked.
-spec holds([fact()], answers()) -> {boolean(), answers()}.
holds(Facts, Answers) ->
    New = lists:usort([element(1, Fact) || Fact <- Facts]) -- maps:keys(Answers),
    All = maps:merge(Answers, maps:from_list(lists:map(fun answered/1, New))),
    Holds = fun({Question, Answer}) -> maps:get(Question, All) =:= Answer;
               ({Question, Names, Files}) -> named(Names, maps:get(Question, All)) =:= Files
            end,
    {lists:all(Holds, Facts), All}.

-spec answer(question()) -> term().
answer({contents, Path}) ->
    case file:read_file(Path) of
        {ok, Bytes} -> erlang:md5(Bytes);
        {error, _} -> missing
    end;
answer({is_folder, Path}) ->
    filelib:is_dir(Path);
answer({same_file, Path, Other}) ->
    identity(Path) =:= identity(Other);
answer({libraries, Dir, Depth}) ->
    libraries(Dir, Depth);
answer({variable, Name}) ->
    os:getenv(Name);
answer({program, Name}) ->
    case os:find_executable(Name) of
        false -> missing;
        Path -> {Path, filelib:file_size(Path), filelib:last_modified(Path)}
    end.

%% The .v files in a folder, and the .vo files that have no source.
-spec libraries(path(), depth()) -> [binary()].
libraries(Dir, Depth) -> lists:sort(libraries(raw(Dir), Depth, [])).

%% Like Coq, this enters only the folders whose names are identifiers. A link may lead back up.
-spec libraries(binary(), depth(), Above :: [term()]) -> [binary()].
libraries(Dir, Depth, Above) ->
    Here = identity(Dir),
    case not lists:member(Here, Above) andalso file:list_dir(Dir) of
        {ok, Entries} ->
            Names = lists:map(fun raw/1, Entries),
            Sources = [Name || Name <- Names, filename:extension(Name) =:= <<".v">>],
            Compiled = [Name || Name <- Names, filename:extension(Name) =:= <<".vo">>],
            Files = Sources ++ (Compiled -- [<<Source/binary, "o">> || Source <- Sources]),
            Below = [libraries(filename:join(Dir, Name), deep, [Here | Above])
                     || Depth =:= deep, Name <- Names, is_identifier(Name)],
            lists:append([[filename:join(Dir, File) || File <- Files] | Below]);
        _ ->
            []
    end.

-spec is_identifier(binary()) -> boolean().
is_identifier(Name) -> re:run(Name, "\\A(?!\\d|')[\\w'\\x80-\\xff]+\\z") =/= nomatch.

-spec named([binary()], [binary()]) -> [binary()].
named(Names, Files) ->
    [File || File <- Files, lists:member(filename:rootname(filename:basename(File)), Names)].

-spec identity(path()) -> {integer(), integer()} | missing.
identity(Path) ->
    case file:read_file_info(Path, [raw]) of
        {ok, #file_info{major_device = Device, inode = Inode}} -> {Device, Inode};
        {error, _} -> missing
    end.

-spec raw(path()) -> binary().
raw(Path) when is_binary(Path) -> Path;
raw(Path) -> unicode:characters_to_binary(Path, unicode, file:native_name_encoding()).
