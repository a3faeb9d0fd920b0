%% Compares a generated module's answers with a case's .expected file. One VM serves a whole suite,
%% because starting the compiler takes longer than compiling most cases. See answers.sh.
-module(answers).
-export([serve/0, encode/2, decode/2]).

-define(HEAP_LIMIT_WORDS, 500_000_000).

%% A request is five lines of standard input; the verdict goes to the file that the last one names.
serve() ->
    case [io:get_line("") || _ <- lists:seq(1, 5)] of
        [eof | _] ->
            halt();
        Lines ->
            [File, Function, Values, Expected, Reply] = [string:chomp(Line) || Line <- Lines],
            Verdict = within_limits(fun() ->
                compare(load(File), list_to_atom(Function), list_to_atom(Values), Expected)
            end),
            ok = file:write_file(Reply, io_lib:format("~p~n", [Verdict], [{chars_limit, 3000}])),
            serve()
    end.

within_limits(Job) ->
    Run = fun() -> exit(try Job() catch Class:Reason:Stack -> {Class, Reason, Stack} end) end,
    {Pid, Monitor} = spawn_opt(Run, [monitor, {max_heap_size, ?HEAP_LIMIT_WORDS}]),
    receive
        {'DOWN', Monitor, process, Pid, Verdict} -> Verdict
    after 1000 * list_to_integer(hd(init:get_plain_arguments())) ->
        Where = process_info(Pid, current_stacktrace),
        exit(Pid, kill),
        {timeout, Where}
    end.

load(File) ->
    {Module, Beam} = beam(filename:extension(File), File),
    code:purge(Module),
    {module, Module} = code:load_binary(Module, File, Beam),
    Module.

beam(".core", File) ->
    {ok, Module, Beam, _NoWarnings = []} = compile:file(File, [from_core, binary, return]),
    {Module, Beam};
beam(".erl", File) ->
    {ok, Module, Beam, _NoWarnings = []} = compile:file(File, [binary, return]),
    {Module, Beam};
beam(".beam", File) ->
    {ok, Beam} = file:read_file(File),
    {list_to_atom(filename:basename(File, ".beam")), Beam}.

compare(Module, Function, Values, ExpectedFile) ->
    {ok, [_ | _] = Cases} = file:consult(ExpectedFile),
    Run = fun(Input) -> [decode(Values, Z) || Z <- Module:Function(encode(Values, Input))] end,
    case [{{input, Input}, difference(Expected, Actual, 1)}
          || {Input, Expected} <- Cases, Actual <- [Run(Input)], Actual =/= Expected] of
        [] -> ok;
        Differences -> Differences
    end.

difference([Same | Expected], [Same | Actual], Position) ->
    difference(Expected, Actual, Position + 1);
difference(Expected, Actual, Position) ->
    {{from_position, Position},
     {expected, lists:sublist(Expected, 8)},
     {got, lists:sublist(Actual, 8)}}.

%% An integer as a value of Coq's Z, and back.
encode(native, N) -> N;
encode(plain, 0) -> 'Z0';
encode(plain, N) when N > 0 -> {'Zpos', positive(N)};
encode(plain, N) -> {'Zneg', positive(-N)}.

decode(native, N) -> N;
decode(plain, 'Z0') -> 0;
decode(plain, {'Zpos', P}) -> integer(P);
decode(plain, {'Zneg', P}) -> -integer(P).

positive(1) -> 'XH';
positive(N) when N band 1 =:= 0 -> {'XO', positive(N bsr 1)};
positive(N) -> {'XI', positive(N bsr 1)}.

integer('XH') -> 1;
integer({'XO', P}) -> 2 * integer(P);
integer({'XI', P}) -> 2 * integer(P) + 1.
