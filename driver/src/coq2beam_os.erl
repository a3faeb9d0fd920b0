%% The driver's contact with the system: tools, files and failure. Text is a list of code points.
-module(coq2beam_os).
-export([fail/2, say/2, reword/2, open/3, alarm/1, run/3, locked/2]).
-export([real_paths/1, read/1, write/2, make_folder/1, written/2, text/1, find/2]).
-export_type([command/0]).

%% A program and its first arguments.
-type command() :: [string(), ...].

%% Runs "$@", and ends its process group when the VM closes its input: it cannot outlive the VM.
-define(TETHER,
    "exec 3<&0 </dev/null; "
    "{ read -r _ <&3; kill -s KILL -- -$$; } >/dev/null 2>&1 & "
    "exec \"$@\" 3<&-"
).

%% The same for a program that reads that input, but may be too busy to see it end. The group
%% ignores an alarm that the program does not wait for.
-define(TALKING_TETHER,
    "trap '' ALRM; { cat; kill -s KILL -- -$$; } | { \"$@\"; kill -s KILL -- -$$; }"
).

%% Ends the run with status 1.
-spec fail(io:format(), [term()]) -> no_return().
fail(Format, Arguments) -> throw({failed, io_lib:format(Format, Arguments)}).

-spec say(io:format(), [term()]) -> ok.
say(Format, Arguments) ->
    Replace = fun({Ours, Theirs}, Text) -> string:replace(Text, Ours, Theirs, all) end,
    Message = io_lib:format(Format, Arguments),
    io:put_chars(standard_error, lists:foldl(Replace, Message, persistent_term:get(?MODULE, []))).

%% From now on messages say Theirs for Ours, a temporary path. The latest rule is applied first.
-spec reword(string(), string()) -> ok.
reword(Ours, Theirs) ->
    persistent_term:put(?MODULE, [{Ours, Theirs} | persistent_term:get(?MODULE, [])]).

%% Starts a program in Dir, to talk with. Its two outputs arrive as one.
-spec open(command(), [string()], file:filename()) -> port().
open(Command, Arguments, Dir) -> start(?TALKING_TETHER, Command, Arguments, Dir).

%% Sends SIGALRM to a program from open/3, if it still runs.
-spec alarm(port()) -> ok.
alarm(Port) ->
    _ = [
        os:cmd("kill -s ALRM -- -" ++ integer_to_list(Group))
     || {os_pid, Group} <- [erlang:port_info(Port, os_pid)]
    ],
    ok.

-spec start(string(), command(), [string()], file:filename()) -> port().
start(Tether, [Program | First], Arguments, Dir) ->
    Words = ["-c", Tether, "sh", executable(Program) | First ++ Arguments],
    open_port({spawn_executable, executable("sh")}, [
        {args, Words}, {cd, Dir}, binary, exit_status, stderr_to_stdout
    ]).

%% Runs a program to its end: its exit status and all that it printed.
-spec run(command(), [string()], file:filename()) -> {non_neg_integer(), string()}.
run(Command, Arguments, Dir) -> collect(start(?TETHER, Command, Arguments, Dir), []).

%% Runs Fun while no other process holds this lock. A process that dies lets go of it.
-spec locked(file:filename(), fun(() -> Result)) -> Result.
locked(Lock, Fun) ->
    Port = open(["flock", Lock, "sh", "-c", "echo; read -r _"], [], "."),
    receive
        {Port, {data, <<"\n">>}} -> ok;
        {Port, _} -> fail("cannot lock ~ts", [Lock])
    end,
    try
        Fun()
    after
        port_close(Port)
    end.

-spec executable(string()) -> file:filename().
executable(Program) ->
    case os:find_executable(Program) of
        false -> fail("cannot find the program ~ts", [Program]);
        Path -> filename:absname(Path)
    end.

-spec collect(port(), iolist()) -> {non_neg_integer(), string()}.
collect(Port, Output) ->
    receive
        {Port, {data, Data}} -> collect(Port, [Output, Data]);
        {Port, {exit_status, Status}} -> {Status, text(iolist_to_binary(Output))}
    end.

%% The paths, which must exist, made absolute and free of links.
-spec real_paths([file:filename()]) -> [file:filename()].
real_paths([]) ->
    [];
real_paths(Paths) ->
    case run(["realpath", "-z", "--"], Paths, ".") of
        {0, Output} -> string:lexemes(Output, [0]);
        {_, Output} -> fail("~ts", [Output])
    end.

-spec read(file:filename()) -> binary().
read(File) ->
    case file:read_file(File) of
        {ok, Bytes} -> Bytes;
        {error, Reason} -> fail("cannot read ~ts: ~ts", [File, file:format_error(Reason)])
    end.

-spec write(file:filename(), iodata()) -> ok.
write(File, Bytes) -> written(File, file:write_file(File, Bytes)).

-spec make_folder(file:filename()) -> file:filename().
make_folder(Dir) ->
    written(Dir, filelib:ensure_path(Dir)),
    Dir.

%% Checks the outcome of a change to Path.
-spec written(file:filename(), ok | {error, atom()}) -> ok.
written(_, ok) -> ok;
written(Path, {error, Reason}) -> fail("cannot write ~ts: ~ts", [Path, file:format_error(Reason)]).

-spec text(binary()) -> string().
text(Bytes) -> lists:flatten(io_lib:format("~ts", [Bytes])).

%% The groups of each match of Pattern, in which ^ and $ stand for the ends of a line.
-spec find(string(), unicode:chardata()) -> [[string()]].
find(Pattern, Text) ->
    case re:run(Text, Pattern, [global, multiline, unicode, ucp, {capture, all_but_first, list}]) of
        {match, Matches} -> Matches;
        nomatch -> []
    end.
