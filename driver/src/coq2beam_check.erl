%% coq2beam --check: tries each root on many inputs, shrinks a disagreement, and reports.
%% The module under test is loaded in this VM.
-module(coq2beam_check).
-export([run/2]).

-import(coq2beam_trial, [show/2]).

-type inputs() :: [coq2beam_values:value()].
-type failure() :: {inputs(), coq2beam_trial:call(), coq2beam_trial:outcome()}.
-type verdict() :: {agrees | differs | untested, Report :: unicode:chardata()}.

%% One subject's trials so far; check/3 lists the keys.
-type state() :: #{atom() => term()}.

%% A subject's trials end after this many slow ones, this many of which none could be compared, or
%% this many inputs in a row that were not new.
-define(MOST_SLOW, 3).
-define(MOST_SKIPPED, 10).
-define(MOST_REPEATS, 200).

-define(SHRINKS_PER_INPUT, 20).
-define(LARGEST_SIZE, 20).
-define(PROGRESS_MS, 2000).

%% Fails if a root disagrees, or if nothing was compared.
-spec run([coq2beam_roots:root()], coq2beam_subjects:setting()) -> ok.
run(Roots, #{coq := Coq} = Setting) ->
    ok = io:setopts(user, [{encoding, unicode}]),
    Verdicts = [
        begin
            Check = fun() -> check(Title, Make, Setting) end,
            {Verdict, Report} = coq2beam_coqtop:tentatively(Coq, Check),
            io:format(user, "~ts: ~ts~n", [Title, Report]),
            Verdict
        end
     || {Title, Make} <- coq2beam_subjects:collect(Roots, Setting)
    ],
    lists:member(differs, Verdicts) andalso
        coq2beam_os:fail("the module does not compute what Coq computes; it was not written", []),
    lists:member(agrees, Verdicts) orelse
        coq2beam_os:fail(
            "no input of any root was compared, so the module was not written; "
            "--inputs can supply some",
            []
        ),
    ok.

-spec check(unicode:chardata(), fun(() -> coq2beam_subjects:subject()), coq2beam_subjects:setting()) ->
    verdict().
check(Title, Make, #{coq := Coq, options := #{count := Count, seed := Seed, timeout := Timeout}}) ->
    try
        #{arguments := Types, table := Table} = Subject = Make(),
        Generator = coq2beam_inputs:new(Table),
        lists:all(fun(Type) -> coq2beam_inputs:is_inhabited(Type, Generator) end, Types) orelse
            throw({untestable, "it takes an argument whose type has no values"}),
        _ = rand:seed(exsss, Seed),
        trials(#{
            bench => #{coq => Coq, subject => Subject, generator => Generator, timeout => Timeout},
            title => Title,
            types => Types,
            generator => Generator,
            count => Count,
            edges => coq2beam_inputs:edges(Types, (Count + 1) div 2, Generator),
            reach => large,
            ceiling => infinity,
            seen => #{},
            repeats => 0,
            refusals => 0,
            refusal => ill_typed,
            agreed => 0,
            slow => [],
            skipped => [],
            reported => now_ms()
        })
    catch
        {untestable, Reason} -> {untested, ["not tested: ", Reason]}
    end.

-spec tried(state()) -> non_neg_integer().
tried(#{agreed := Agreed, slow := Slow, skipped := Skipped}) -> Agreed + length(Slow) + length(Skipped).

%% Inputs grow as the trials go on, and when they repeat. The boldest numbers come last. While Coq
%% refuses inputs, all scales are tried, as a precondition may call for short lists or large numbers.
-spec scale(state()) -> coq2beam_inputs:scale().
scale(#{count := Count, repeats := Repeats, refusals := Refusals, ceiling := Ceiling} = State) ->
    Size = 1 + ?LARGEST_SIZE * tried(State) div Count + Repeats,
    Bold = Ceiling =:= infinity andalso (2 * tried(State) >= Count orelse Refusals rem 4 =:= 3),
    #{
        size => min(Ceiling, if Refusals > 0 -> rand:uniform(Size + 3); true -> Size end),
        reach => if Bold -> maps:get(reach, State); true -> small end
    }.

-spec is_finished(state()) -> boolean().
is_finished(#{count := Count, agreed := Agreed, slow := Slow, skipped := Skipped} = State) ->
    #{repeats := Repeats, refusals := Refusals} = State,
    tried(State) =:= Count orelse length(Slow) =:= ?MOST_SLOW orelse Repeats =:= ?MOST_REPEATS orelse
        {Agreed, length(Skipped)} =:= {0, ?MOST_SKIPPED} orelse Refusals >= min(3 * Count, Count + 20).

-spec trials(state()) -> verdict().
trials(#{types := Types, generator := Generator, edges := Edges} = State) ->
    Scale = scale(State),
    case {is_finished(State), Edges} of
        {true, _} -> summary(State);
        {_, [Inputs | Rest]} -> offer(Inputs, #{size => 0, reach => small}, State#{edges := Rest});
        {_, []} -> offer(coq2beam_inputs:random(Types, Scale, Generator), Scale, progress(State))
    end.

%% A refusal counts for about as much as it has cost.
-spec offer(inputs(), coq2beam_inputs:scale(), state()) -> verdict().
offer(Inputs, _, #{seen := Seen, repeats := Repeats} = State) when is_map_key(Inputs, Seen) ->
    trials(State#{repeats := Repeats + 1});
offer(Offered, Scale, #{bench := Bench, seen := Seen, refusals := Refusals, count := Count} = State) ->
    {Call, Inputs} = coq2beam_trial:prepare(Bench, Offered, Scale),
    Next = State#{seen := Seen#{Offered => true, Inputs => true}, repeats := 0},
    case Call of
        slow -> trials(Next#{refusals := Refusals + Count div ?MOST_SLOW + 8, refusal := unproved});
        beyond_repair -> trials(Next#{refusals := Refusals + 7, refusal := unproved});
        unproved -> trials(Next#{refusals := Refusals + 1, refusal := unproved});
        _ when Call =:= ill_typed; is_map_key(Inputs, Seen) -> trials(Next#{refusals := Refusals + 1});
        _ -> trial(Call, Inputs, Scale, Next#{refusals := 0})
    end.

%% A function may count up to a binary number, so a large one gets a second, and if that is too little
%% there are no more. After any other slow trial, inputs stay below half its size.
-spec trial(coq2beam_trial:call(), inputs(), coq2beam_inputs:scale(), state()) -> verdict().
trial(Call, Inputs, #{size := Size, reach := Reach} = Scale, #{bench := Usual} = State) ->
    #{agreed := Agreed, slow := Slow, skipped := Skipped} = State,
    Bench = if Reach =:= large -> Usual#{timeout := 1}; true -> Usual end,
    case coq2beam_trial:run(Bench, Call, Inputs) of
        agrees -> trials(State#{agreed := Agreed + 1});
        {skipped, Reason} -> trials(State#{skipped := Skipped ++ [Reason]});
        {slow, coq} when Reach =:= large -> trials(State#{reach := medium});
        {slow, erlang} when Reach =:= large -> trial(Call, Inputs, Scale#{reach := medium}, State);
        {slow, Side} -> trials(State#{slow := Slow ++ [{Side, Call}], ceiling := Size div 2});
        Differs -> {differs, disagreement(Usual, shrink({Inputs, Call, Differs}, budget(State), State))}
    end.

-spec progress(state()) -> state().
progress(#{title := Title, count := Count, reported := Reported} = State) ->
    case now_ms() - Reported >= ?PROGRESS_MS of
        true ->
            coq2beam_os:say("checking ~ts: input ~b of ~b~n", [Title, tried(State) + 1, Count]),
            State#{reported := now_ms()};
        false ->
            State
    end.

-spec now_ms() -> integer().
now_ms() -> erlang:monotonic_time(millisecond).

-spec budget(state()) -> pos_integer().
budget(#{count := Count}) -> ?SHRINKS_PER_INPUT * Count.

%% Takes the first smaller input that still disagrees, until there is none or the budget is spent.
-spec shrink(failure(), integer(), state()) -> failure().
shrink({Inputs, _, _} = Failure, Budget, #{types := Types, generator := Generator} = State) ->
    shrink(Failure, coq2beam_inputs:smaller(Types, Inputs, Generator), Budget, State).

-spec shrink(failure(), [inputs()], integer(), state()) -> failure().
shrink(Failure, Candidates, Budget, _) when Candidates =:= []; Budget =< 0 ->
    Failure;
shrink(Failure, [Inputs | Rest], Budget, #{bench := Bench} = State) ->
    {Call, _} = coq2beam_trial:prepare(Bench, Inputs, as_it_is),
    case is_list(Call) andalso coq2beam_trial:run(Bench, Call, Inputs) of
        {differs, _, _, _} = Differs -> shrink({Inputs, Call, Differs}, Budget - 1, State);
        {slow, _} -> shrink(Failure, Rest, Budget - budget(State) div ?MOST_SLOW, State);
        _ -> shrink(Failure, Rest, Budget - 1, State)
    end.

-spec disagreement(coq2beam_trial:bench(), failure()) -> unicode:chardata().
disagreement(Bench, {_, Call, {differs, Steps, Coq, Erlang}}) ->
    Lines = [["\n  then:   ", Step] || Step <- steps(Bench, lists:reverse(Steps))],
    ["DISAGREES\n  input:  ", show(Bench, Call), Lines, "\n  Coq:    ", Coq, "\n  Erlang: ", Erlang].

-spec steps(coq2beam_trial:bench(), [viewed | {applied, coq2beam_trial:call()}]) -> [unicode:chardata()].
steps(_, []) ->
    [];
steps(#{subject := Subject} = Bench, [{applied, Call} | Rest]) ->
    Shown = show(Bench#{subject := maps:remove(supplied, Subject)}, Call),
    [re:replace(Shown, "\\S+", "a function in that is applied to", [unicode]) | steps(Bench, Rest)];
steps(Bench, Steps) ->
    {Views, Rest} = lists:splitwith(fun(Step) -> Step =:= viewed end, Steps),
    [io_lib:format("the fields of a stream in that, at depth ~b", [length(Views)]) | steps(Bench, Rest)].

-spec summary(state()) -> verdict().
summary(#{bench := #{timeout := Seconds} = Bench, slow := Slow, skipped := Skipped} = State) ->
    Lines = [
        io_lib:format("~n  timed out ~ts after ~b s: ~ts", [side(Side), Seconds, show(Bench, Call)])
     || {Side, Call} <- Slow
    ],
    case State of
        #{agreed := 0} ->
            {untested, ["not tested: ", obstacle(State) | Lines]};
        #{agreed := Agreed} ->
            Others = [
                io_lib:format("~n  ~b not compared: ~ts", [length(Skipped), Reason])
             || [Reason | _] <- [Skipped]
            ],
            {agrees, [io_lib:format("~b of ~b inputs agreed", [Agreed, tried(State)]), Others | Lines]}
    end.

-spec obstacle(state()) -> unicode:chardata().
obstacle(#{skipped := [Reason | _]}) -> Reason;
obstacle(#{slow := [_ | _]}) -> "every input timed out";
obstacle(#{refusal := unproved}) -> "no input was found that provably meets its preconditions";
obstacle(#{refusal := ill_typed}) -> "no input was found that fits its dependent types".

-spec side(coq | erlang) -> string().
side(coq) -> "in Coq";
side(erlang) -> "on the VM".
