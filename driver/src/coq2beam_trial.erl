%% One trial of --check: a root on one input, in Coq and on the VM.
-module(coq2beam_trial).
-export([run/2, show/2]).
-export_type([bench/0, outcome/0]).

-import(coq2beam_os, [find/2]).

%% `timeout` is in seconds.
-type bench() :: #{
    coq := coq2beam_coqtop:coq(),
    name := string(),
    function := {module(), atom()},
    subject := coq2beam_shapes:subject(),
    timeout := pos_integer()
}.

%% A disagreement has Coq's result, then Erlang's.
-type outcome() :: agrees | {differs, string(), unicode:chardata()} | {slow, coq | erlang}.

-type result() :: {returns, term()} | {raises, atom(), term()}.

-define(HEAP_WORDS, 100_000_000).

%% A term that no root computes to.
-define(NO_VALUE, "Set").

%% Throws {untestable, Reason}. Coq goes first, as it is the better guard against a huge result.
-spec run(bench(), [coq2beam_values:value()]) -> outcome().
run(Bench, Inputs) ->
    Call = call(Bench, Inputs),
    try
        _ = in_coq(Bench, ["coq2beam_evaluate ", Call]),
        compare(Bench, Call, in_erlang(Bench, Inputs))
    catch
        {slow, _} = Slow -> Slow
    end.

%% The call in Coq's own syntax.
-spec show(bench(), [coq2beam_values:value()]) -> string().
show(#{coq := Coq} = Bench, Inputs) ->
    Output = coq2beam_coqtop:tell(Coq, ["Check ltac:(coq2beam_show ", call(Bench, Inputs), ")"]),
    {"call", Call} = printed(Output),
    Call.

-spec call(bench(), [coq2beam_values:value()]) -> unicode:chardata().
call(#{name := Name, subject := #{slots := Slots}}, Inputs) ->
    ["constr:", coq2beam_values:apply_in_coq("@" ++ Name, Slots, Inputs, "nat")].

-spec compare(bench(), unicode:chardata(), result()) -> outcome().
compare(#{subject := Subject} = Bench, Call, Result) ->
    Tactic = ["coq2beam_compare ", Call, " uconstr:(", expected(Result, Subject), ")"],
    case printed(in_coq(Bench, Tactic)) of
        {"agrees", _} -> agrees;
        {"differs", Value} -> {differs, Value, describe(Result)};
        {"stuck", Value} -> throw({untestable, stuck(Value)})
    end.

-spec expected(result(), coq2beam_shapes:subject()) -> unicode:chardata().
expected({returns, Term}, #{result := Type, outputs := Table}) ->
    try
        coq2beam_values:to_coq(coq2beam_values:from_erlang(Type, Term, Table))
    catch
        ill_typed -> ?NO_VALUE
    end;
expected({raises, _, _}, _) ->
    ?NO_VALUE.

-spec stuck(string()) -> unicode:chardata().
stuck(Value) ->
    Excerpt = string:slice(lists:join(" ", string:lexemes(Value, " \n")), 0, 100),
    ["an axiom, a Qed or a sealed module keeps Coq from computing it: ", Excerpt].

-spec describe(result()) -> unicode:chardata().
describe({returns, Term}) -> io_lib:format("~tW", [Term, 1000]);
describe({raises, Class, Reason}) -> io_lib:format("raises ~w:~tW", [Class, Reason, 1000]).

%% The term that a tactic has printed after a word. Ltac puts an application in parentheses, which
%% are dropped unless they may be a pair's.
-spec printed(string()) -> {string(), string()}.
printed(Output) ->
    [[Word, Term]] = find("(?s)^@(\\w+)\\s*(.*)\\nI\\s", Output),
    case find("\\A\\(([^,]*)\\)\\z", Term) of
        [[Inside]] -> {Word, Inside};
        [] -> {Word, Term}
    end.

-spec in_coq(bench(), unicode:chardata()) -> string().
in_coq(#{coq := Coq, timeout := Seconds}, Tactic) ->
    Sentence = ["Timeout ", integer_to_list(Seconds), " Check ltac:(", Tactic, ")"],
    case coq2beam_coqtop:ask(Coq, Sentence) of
        {ok, Output} ->
            Output;
        {error, Error} ->
            case find("(Timeout!|Stack overflow|Out of memory)", Error) of
                [] -> throw({untestable, "an argument carries a proof, or has a dependent type"});
                _ -> throw({slow, coq})
            end
    end.

-spec in_erlang(bench(), [coq2beam_values:value()]) -> result().
in_erlang(#{function := {Module, Function}, timeout := Seconds}, Inputs) ->
    Caller = self(),
    Run = fun() ->
        Arguments = lists:map(fun coq2beam_values:to_erlang/1, Inputs),
        Result =
            try
                {returns, apply(Module, Function, Arguments)}
            catch
                Class:Reason -> {raises, Class, Reason}
            end,
        Caller ! {self(), Result}
    end,
    Limit = {max_heap_size, #{size => ?HEAP_WORDS, error_logger => false}},
    {Process, Monitor} = spawn_opt(Run, [monitor, Limit]),
    receive
        {Process, Result} ->
            demonitor(Monitor, [flush]),
            Result;
        {'DOWN', Monitor, _, _, _} ->
            throw({slow, erlang})
    after Seconds * 1000 ->
        exit(Process, kill),
        throw({slow, erlang})
    end.
