%% A conversation with one coqtop, a sentence at a time.
%%
%% With -emacs, each answer ends in a prompt that holds the number of Coq's state. A sentence has
%% failed if, and only if, that number has not changed.
-module(coq2beam_coqtop).
-export([start/3, stop/1, top/0, send/2, ask/2, ask_until/3, tell/2, tentatively/2, quote/1]).
-export_type([coq/0]).

-type coq() :: pid().

%% The number of Coq's state.
-type state() :: binary() | ended.

-define(PROMPT, "<prompt>\\S+ < (\\d+) \\|[^<]*< </prompt>$").
-define(PROMPT_BYTES, 100).
-define(ALARM_MS, 200).

-spec start(coq2beam_os:command(), [string()], file:filename()) -> coq().
start(Coqtop, Flags, Dir) ->
    Arguments = ["-q", "-emacs", "-top", top() | Flags],
    spawn(fun() ->
        process_flag(trap_exit, true),
        try coq2beam_os:open(Coqtop, Arguments, Dir) of
            Port -> serve(Port, answer(Port, <<>>, infinity))
        catch
            _:_ -> serve(none, {ended, hd(Coqtop) ++ " cannot be started"})
        end
    end).

-spec stop(coq()) -> ok.
stop(Coq) ->
    true = exit(Coq, kill),
    ok.

%% The name of the library that the conversation itself defines.
-spec top() -> string().
top() -> "Coq2beam".

%% Starts a sentence, given without its full stop. The result waits for the answer.
-spec send(coq(), unicode:chardata()) -> fun(() -> {ok | error, string()}).
send(Coq, Sentence) -> send(Coq, Sentence, infinity).

-spec send(coq(), unicode:chardata(), timeout()) -> fun(() -> {ok | error, string()}).
send(Coq, Sentence, Patience) ->
    Tag = make_ref(),
    Coq ! {self(), Tag, unicode:characters_to_binary([Sentence, ".\n"]), Patience},
    fun() ->
        receive
            {Tag, ended, Output} -> coq2beam_os:fail("coqtop has stopped:~n~ts", [Output]);
            {Tag, Verdict, Output} -> {Verdict, Output}
        end
    end.

-spec ask(coq(), unicode:chardata()) -> {ok | error, string()}.
ask(Coq, Sentence) -> (send(Coq, Sentence))().

%% For a sentence under Timeout. A Coq that is built with OCaml 5 misses about half of its alarms
%% during vm_compute, and then runs out of memory. So after this time it gets more, until it answers.
-spec ask_until(coq(), unicode:chardata(), Seconds :: non_neg_integer()) -> {ok | error, string()}.
ask_until(Coq, Sentence, Seconds) -> (send(Coq, Sentence, 1000 * Seconds + ?ALARM_MS))().

%% For a sentence that must succeed.
-spec tell(coq(), unicode:chardata()) -> string().
tell(Coq, Sentence) ->
    case ask(Coq, Sentence) of
        {ok, Output} -> Output;
        {error, Output} -> coq2beam_os:fail("Coq refuses `~ts`:~n~ts", [Sentence, Output])
    end.

%% Runs Fun and takes back all that it has told Coq.
-spec tentatively(coq(), fun(() -> Result)) -> Result.
tentatively(Coq, Fun) ->
    Mark = ["mark_", integer_to_list(erlang:unique_integer([positive]))],
    _ = tell(Coq, ["Definition ", Mark, " := Set"]),
    try
        Fun()
    after
        tell(Coq, ["Reset ", Mark])
    end.

%% Any text as a Coq string.
-spec quote(unicode:chardata()) -> unicode:chardata().
quote(Text) -> [$", string:replace(Text, "\"", "\"\"", all), $"].

-spec serve(port() | none, {state(), string()}) -> no_return().
serve(Port, {State, Last}) ->
    receive
        {From, Tag, _, _} when is_pid(From), State =:= ended ->
            From ! {Tag, ended, Last},
            serve(Port, {State, Last});
        {From, Tag, Sentence, Patience} when is_pid(From) ->
            Port ! {self(), {command, Sentence}},
            {Next, Output} = answer(Port, <<>>, Patience),
            From ! {Tag, verdict(State, Next), Output},
            serve(Port, {Next, Output})
    end.

-spec verdict(state(), state()) -> ok | error | ended.
verdict(_, ended) -> ended;
verdict(State, State) -> error;
verdict(_, _) -> ok.

-spec answer(port(), binary(), timeout()) -> {state(), string()}.
answer(Port, Earlier, Patience) ->
    receive
        {Port, {data, Data}} ->
            Bytes = <<Earlier/binary, Data/binary>>,
            case re:run(Bytes, ?PROMPT, [{offset, max(0, byte_size(Bytes) - ?PROMPT_BYTES)}]) of
                {match, [{End, _}, State]} ->
                    {binary:part(Bytes, State), plain(binary:part(Bytes, 0, End))};
                nomatch ->
                    answer(Port, Bytes, Patience)
            end;
        {Port, {exit_status, _}} ->
            {ended, plain(Earlier)};
        {'EXIT', Port, _} ->
            {ended, plain(Earlier)}
    after Patience ->
        coq2beam_os:alarm(Port),
        answer(Port, Earlier, ?ALARM_MS)
    end.

%% An answer without the markup and without the echo of the sentence.
-spec plain(binary()) -> string().
plain(Bytes) ->
    Noise = "</?(infomsg|warning)>|^Toplevel input, .*\\n(>.*\\n)*",
    Clean = re:replace(Bytes, Noise, "", [global, multiline, {return, binary}]),
    string:trim(coq2beam_os:text(Clean)).
