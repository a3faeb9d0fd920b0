%% One trial of --check: a subject on one input, in Coq and on the VM.
%%
%% Functions and streams in the result cannot be compared as terms. Each is the subject of further
%% trials: a function is applied to generated arguments, and a stream's next layer is viewed.
-module(coq2beam_trial).
-export([prepare/3, run/3, show/2]).
-export_type([bench/0, call/0, outcome/0]).

-import(coq2beam_os, [find/2]).

%% `timeout` is in seconds.
-type bench() :: #{
    coq := coq2beam_coqtop:coq(),
    subject := coq2beam_subjects:subject(),
    generator := coq2beam_inputs:generator(),
    timeout := pos_integer()
}.

%% The name of a Coq definition that is the subject applied to an input.
-type call() :: string().

%% A disagreement has the steps from the result to the part that differs, then the two values.
-type outcome() ::
    agrees
    | {differs, [step()], Coq :: string(), Erlang :: unicode:chardata()}
    | {slow, coq | erlang}
    | {skipped, Reason :: unicode:chardata()}.
-type step() :: viewed | {applied, call()}.

%% Why an input is of no use: a precondition is unproved, or a proof inside a value even after
%% repairs, or it does not fit a dependent type, or the search for proofs has timed out.
-type refusal() :: unproved | beyond_repair | ill_typed | slow.

-type inputs() :: [coq2beam_values:value()].
-type result() :: {returns, term()} | {raises, atom(), term()}.

%% A part of the value of a call, which the steps have led to.
-type pending() :: {[step()], call(), coq2beam_values:part()}.

-define(HEAP_WORDS, 100_000_000).
-define(MOST_REPAIRS, 10).

%% How many functions and layers of streams are looked at in one result, and on what.
-define(MOST_PARTS, 8).
-define(PROBES, 3).
-define(PROBE_SCALE, #{size => 6, reach => small}).

%% A term that no root computes to.
-define(NO_VALUE, "Set").

%% Has Coq find the proofs that an input needs, since the module may do anything with one that breaks
%% a precondition. Given a scale, it repairs the values that it cannot find them for.
-spec prepare(bench(), inputs(), coq2beam_inputs:scale() | as_it_is) ->
    {call() | refusal(), inputs()}.
prepare(Bench, Inputs, as_it_is) -> prepare(Bench, Inputs, ?PROBE_SCALE, 0);
prepare(Bench, Inputs, Scale) -> prepare(Bench, Inputs, Scale, ?MOST_REPAIRS).

-spec prepare(bench(), inputs(), coq2beam_inputs:scale(), non_neg_integer()) ->
    {call() | refusal(), inputs()}.
prepare(#{subject := #{arguments := Types}, generator := Generator} = Bench, Inputs, Scale, Repairs) ->
    try define(Bench, complete(Bench, Inputs)) of
        {ok, Call} ->
            {Call, Inputs};
        {error, Output} ->
            Owners = [list_to_integer(Owner) || [Owner] <- find("^@unproved (\\d+)", Output)],
            case lists:member(0, Owners) of
                true ->
                    {unproved, Inputs};
                false when Owners =:= [] ->
                    {ill_typed, Inputs};
                false when Repairs =:= 0 ->
                    {beyond_repair, Inputs};
                false ->
                    Repaired = coq2beam_inputs:repair(Types, Inputs, Owners, Scale, Generator),
                    prepare(Bench, Repaired, Scale, Repairs - 1)
            end
    catch
        {slow, coq} -> {slow, Inputs}
    end.

-spec complete(bench(), inputs()) -> unicode:chardata().
complete(#{subject := #{coq := Function}}, Inputs) ->
    ["coq2beam_complete uconstr:(", Function, coq2beam_values:arguments_to_coq(Inputs), ")"].

%% A call in Coq's own syntax.
-spec show(bench(), call()) -> string().
show(#{subject := Subject} = Bench, Call) ->
    try
        case Subject of
            #{supplied := Name} -> printed(Bench, ["coq2beam_show_supplied ", Call, " ", Name]);
            #{} -> printed(Bench, ["coq2beam_show ", Call])
        end
    of
        {"call", Text} -> Text
    catch
        {slow, coq} -> "an input that is too slow to show"
    end.

-spec run(bench(), call(), inputs()) -> outcome().
run(Bench, Call, Inputs) ->
    try
        explore(Bench, compare(Bench, [], Call, Inputs), ?MOST_PARTS)
    catch
        {differs, _, _, _} = Outcome -> Outcome;
        {Kind, _} = Outcome when Kind =:= slow; Kind =:= skipped -> Outcome
    end.

%% Returns the parts that are left to compare, or throws an outcome. Coq goes first, as it is the
%% better guard against a huge result.
-spec compare(bench(), [step()], call(), inputs()) -> [pending()].
compare(#{subject := Subject} = Bench, Steps, Call, Inputs) ->
    _ = ask_coq(Bench, ["coq2beam_evaluate ", Call]),
    Result = in_erlang(Bench, Inputs),
    {Expected, Parts} = expected(Result, Subject),
    case printed(Bench, ["coq2beam_compare ", Call, " uconstr:(", Expected, ")"]) of
        {"agrees", _} -> [{Steps, Call, Part} || Part <- Parts];
        {"differs", Value} -> throw({differs, Steps, Value, describe(Result)});
        {"hidden", _} -> throw({skipped, "the type of its result is computed from a value"});
        {"stuck", Value} -> throw({skipped, stuck(Value)})
    end.

-spec expected(result(), coq2beam_subjects:subject()) ->
    {unicode:chardata(), [coq2beam_values:part()]}.
expected({returns, Term}, #{result := Type, table := Table}) ->
    try
        coq2beam_values:from_erlang(Type, Term, Table)
    catch
        ill_typed -> {?NO_VALUE, []}
    end;
expected({raises, error, {unimplemented_axiom, Name}}, _) ->
    throw({skipped, io_lib:format("it reaches the axiom ~ts", [Name])});
expected({raises, _, _}, _) ->
    {?NO_VALUE, []}.

%% Breadth first, so that no part of a result hides the others.
-spec explore(bench(), [pending()], non_neg_integer()) -> agrees.
explore(_, Pending, Budget) when Pending =:= []; Budget =:= 0 ->
    agrees;
explore(Bench, [{Steps, Call, {Pattern, Type, Term}} | Rest], Budget) ->
    Select = ["lazymatch eval vm_compute in ", Call, " with ", Pattern, " => exact part end"],
    case define(Bench, Select) of
        {ok, Part} -> explore(Bench, Rest ++ observe(Bench, Steps, Part, Type, Term), Budget - 1);
        {error, _} -> throw({skipped, "Coq cannot take its result apart"})
    end.

-spec observe(bench(), [step()], string(), coq2beam_shapes:type(), term()) -> [pending()].
observe(Outer, Steps, Part, {function, Types, Result}, Run) ->
    #{subject := Subject, generator := Generator} = Outer,
    Function = Subject#{coq := ["@", Part], run := Run, arguments := Types, result := Result},
    Bench = Outer#{subject := Function},
    Inhabited = lists:all(fun(Type) -> coq2beam_inputs:is_inhabited(Type, Generator) end, Types),
    Probes = [Probe || Inhabited, Probe <- probes(Bench, ?PROBES, ?MOST_REPAIRS)],
    Probes =/= [] orelse throw({skipped, "no arguments were found for a function in its result"}),
    lists:append([compare(Bench, [{applied, Call} | Steps], Call, Inputs) || {Call, Inputs} <- Probes]);
observe(#{subject := #{table := #{views := Views}} = Subject} = Bench, Steps, Part, Type, Stream) ->
    #{Type := #{coq := View, run := Run, result := Layer}} = Views,
    {ok, Call} = define(Bench, ["exact (", View, " ", Part, ")"]),
    Viewing = Subject#{run := fun([]) -> Run([Stream]) end, result := Layer},
    compare(Bench#{subject := Viewing}, [viewed | Steps], Call, []).

-spec probes(bench(), Wanted :: integer(), Refusals :: integer()) -> [{call(), inputs()}].
probes(_, Wanted, Refusals) when Wanted =:= 0; Refusals =:= 0 ->
    [];
probes(#{subject := #{arguments := Types}, generator := Generator} = Bench, Wanted, Refusals) ->
    case prepare(Bench, coq2beam_inputs:random(Types, ?PROBE_SCALE, Generator), ?PROBE_SCALE) of
        {[_ | _], _} = Probe -> [Probe | probes(Bench, Wanted - 1, Refusals)];
        {unproved, _} -> probes(Bench, Wanted, Refusals - 1);
        _ -> probes(Bench, Wanted, Refusals div 4)
    end.

-spec stuck(string()) -> unicode:chardata().
stuck(Value) ->
    Excerpt = string:slice(lists:join(" ", string:lexemes(Value, " \n")), 0, 100),
    ["an axiom, a Qed or a sealed module keeps Coq from computing it: ", Excerpt].

-spec describe(result()) -> unicode:chardata().
describe({returns, Term}) -> io_lib:format("~tW", [Term, 1000]);
describe({raises, Class, Reason}) -> io_lib:format("raises ~w:~tW", [Class, Reason, 1000]).

%% The first word that a tactic prints, and the term after it. Ltac puts an application in
%% parentheses, which are dropped unless they may be a pair's.
-spec printed(bench(), unicode:chardata()) -> {string(), string()}.
printed(Bench, Tactic) ->
    Output = ask_coq(Bench, Tactic),
    [[Word, Term]] = find("(?s)^@(\\w+)\\s*(.*)\\nI\\s", Output),
    case find("\\A\\(([^,]*)\\)\\z", Term) of
        [[Inside]] -> {Word, Inside};
        [] -> {Word, Term}
    end.

-spec ask_coq(bench(), unicode:chardata()) -> string().
ask_coq(Bench, Tactic) ->
    case in_coq(Bench, ["Check ltac:(", Tactic, ")"]) of
        {ok, Output} -> Output;
        {error, Output} -> coq2beam_os:fail("Coq refuses `~ts`:~n~ts", [Tactic, Output])
    end.

%% Gives a name to the term that a tactic makes.
-spec define(bench(), unicode:chardata()) -> {ok, call()} | {error, string()}.
define(Bench, Tactic) ->
    Name = "trial_" ++ integer_to_list(erlang:unique_integer([positive, monotonic])),
    case in_coq(Bench, ["Definition ", Name, " := ltac:(", Tactic, ")"]) of
        {ok, _} -> {ok, Name};
        Error -> Error
    end.

%% Throws {slow, coq}.
-spec in_coq(bench(), unicode:chardata()) -> {ok | error, string()}.
in_coq(#{coq := Coq, timeout := Seconds}, Sentence) ->
    Timed = ["Timeout ", integer_to_list(Seconds), " ", Sentence],
    {Verdict, Output} = coq2beam_coqtop:ask_until(Coq, Timed, Seconds),
    Verdict =:= error andalso find("(Timeout!|Stack overflow|Out of memory)", Output) =/= [] andalso
        throw({slow, coq}),
    {Verdict, Output}.

-spec in_erlang(bench(), inputs()) -> result().
in_erlang(#{subject := #{run := Function, result := Type, table := Table}, timeout := Seconds}, Inputs) ->
    Caller = self(),
    Run = fun() ->
        Result =
            try
                {returns, coq2beam_values:apply_in_erlang(Function, Inputs, Type, Table)}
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
