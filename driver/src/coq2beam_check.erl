%% coq2beam --check: tries each root on many inputs, shrinks a disagreement, and reports.
%% The module under test is loaded in this VM.
-module(coq2beam_check).
-export([run/5]).

-import(coq2beam_trial, [show/2]).

-type inputs() :: [coq2beam_values:value()].
-type failure() :: {inputs(), coq2beam_trial:outcome()}.
-type verdict() :: {agrees | differs | untested, Report :: unicode:chardata()}.

%% One root's trials so far; check/5 lists the keys.
-type state() :: #{atom() => term()}.

%% A root's trials end after this many slow ones, or this many inputs in a row that were not new.
-define(MOST_SLOW, 3).
-define(MOST_REPEATS, 200).
-define(MOST_SHRINKS, 2000).
-define(LARGEST_SIZE, 20).
-define(PROGRESS_MS, 2000).

%% Functions that take as many steps as a binary number says.
-define(COUNTING, "(to_nat|abs_nat|nat_of_|iter|pow|shiftl|peano|recursion|\\.make)").

-define(PRIMITIVE_FILES, ["PrimInt63", "PrimFloat", "PrimArray", "PArray", "PrimString"]).

%% Fails if a root disagrees.
-spec run(
    coq2beam_coqtop:coq(),
    [coq2beam_roots:root()],
    coq2beam_program:program(),
    module(),
    coq2beam_options:options()
) -> ok.
run(Coq, Roots, Program, Module, Options) ->
    ok = io:setopts(user, [{encoding, unicode}]),
    Verdicts = [
        begin
            {Verdict, Report} = check(Coq, Root, Program, Module, Options),
            io:format(user, "~ts: ~ts~n", [Export, Report]),
            Verdict
        end
     || #{export := Export} = Root <- Roots
    ],
    lists:member(differs, Verdicts) andalso
        coq2beam_os:fail("the module does not compute what Coq computes; it was not written", []),
    ok.

-spec check(
    coq2beam_coqtop:coq(),
    coq2beam_roots:root(),
    coq2beam_program:program(),
    module(),
    coq2beam_options:options()
) -> verdict().
check(Coq, #{export := Export, name := Name} = Root, Program, Module, Options) ->
    #{count := Count, seed := Seed, timeout := Timeout} = Options,
    Terms = coq2beam_program:reachable([Root], Program),
    try
        #{arguments := Types} = Subject = coq2beam_shapes:describe(Coq, Root, Program),
        refuse_axioms(Terms),
        Generator = coq2beam_inputs:new(Subject),
        _ = rand:seed(exsss, Seed),
        trials(#{
            bench => #{
                coq => Coq,
                name => Name,
                function => {Module, function(Module, Export)},
                subject => Subject,
                timeout => Timeout
            },
            export => Export,
            types => Types,
            generator => Generator,
            count => Count,
            edges => coq2beam_inputs:edges(Types, (Count + 1) div 2, Generator),
            reach => reach(Terms),
            ceiling => infinity,
            tried => #{},
            slow => [],
            reported => now_ms()
        })
    catch
        {untestable, Reason} -> {untested, ["not tested: ", Reason]}
    end.

-spec function(module(), string()) -> atom().
function(Module, Export) ->
    Exports = [Name || {Name, _} <- Module:module_info(exports), Name =/= module_info],
    case [Name || Name <- Exports, atom_to_list(Name) =:= Export] of
        [Name | _] -> Name;
        [] -> throw({untestable, "Erlang does not allow its name, so it is exported under another"})
    end.

-spec refuse_axioms([coq2beam_dump:declaration()]) -> true.
refuse_axioms(Terms) ->
    Axioms = lists:join(", ", [
        coq2beam_dump:qualified(Term)
     || #{body := axiom, file := File, name := Name} = Term <- Terms,
        not lists:prefix("%", Name),
        not lists:member(File, ?PRIMITIVE_FILES)
    ]),
    Axioms =:= [] orelse
        throw({untestable, ["it uses an axiom, which Coq cannot evaluate: ", Axioms]}).

-spec reach([coq2beam_dump:declaration()]) -> medium | large.
reach(Terms) ->
    case [Name || #{name := Name} <- Terms, coq2beam_os:find(?COUNTING, Name) =/= []] of
        [] -> large;
        _ -> medium
    end.

-spec trials(state()) -> verdict().
trials(#{tried := Tried, count := Count, slow := Slow} = State) when
    map_size(Tried) =:= Count; length(Slow) =:= ?MOST_SLOW
->
    summary(State);
trials(#{edges := [Inputs | Edges]} = State) ->
    trial(Inputs, 0, State#{edges := Edges});
trials(State) ->
    random_trial(0, State).

%% Inputs grow as the trials go on, and when they repeat. The boldest numbers come last.
-spec random_trial(non_neg_integer(), state()) -> verdict().
random_trial(?MOST_REPEATS, State) ->
    summary(State);
random_trial(Repeats, #{types := Types, generator := Generator, tried := Tried} = State) ->
    #{count := Count, ceiling := Ceiling, reach := Reach} = State,
    Size = min(Ceiling, 1 + ?LARGEST_SIZE * map_size(Tried) div Count + Repeats),
    Bold = Ceiling =:= infinity andalso 2 * map_size(Tried) >= Count,
    Scale = #{size => Size, reach => if Bold -> Reach; true -> small end},
    Inputs = coq2beam_inputs:random(Types, Scale, Generator),
    case is_map_key(Inputs, Tried) of
        true -> random_trial(Repeats + 1, State);
        false -> trial(Inputs, Size, State)
    end.

%% After a slow trial, inputs stay below half its size.
-spec trial(inputs(), non_neg_integer(), state()) -> verdict().
trial(Inputs, Size, #{bench := Bench, tried := Tried, slow := Slow} = State) ->
    Next = progress(State#{tried := Tried#{Inputs => true}}),
    case coq2beam_trial:run(Bench, Inputs) of
        agrees -> trials(Next);
        {slow, Side} -> trials(Next#{slow := Slow ++ [{Side, Inputs}], ceiling := Size div 2});
        Differs -> {differs, disagreement(Bench, shrink({Inputs, Differs}, ?MOST_SHRINKS, Next))}
    end.

-spec progress(state()) -> state().
progress(#{export := Export, tried := Tried, count := Count, reported := Reported} = State) ->
    case now_ms() - Reported >= ?PROGRESS_MS of
        true ->
            coq2beam_os:say("checking ~ts: input ~b of ~b~n", [Export, map_size(Tried), Count]),
            State#{reported := now_ms()};
        false ->
            State
    end.

-spec now_ms() -> integer().
now_ms() -> erlang:monotonic_time(millisecond).

%% Takes the first smaller input that still disagrees, until there is none or the budget is spent.
-spec shrink(failure(), integer(), state()) -> failure().
shrink({Inputs, _} = Failure, Budget, #{types := Types, generator := Generator} = State) ->
    shrink(Failure, coq2beam_inputs:smaller(Types, Inputs, Generator), Budget, State).

-spec shrink(failure(), [inputs()], integer(), state()) -> failure().
shrink(Failure, Candidates, Budget, _) when Candidates =:= []; Budget =< 0 ->
    Failure;
shrink(Failure, [Inputs | Rest], Budget, #{bench := Bench} = State) ->
    try coq2beam_trial:run(Bench, Inputs) of
        {differs, _, _} = Differs -> shrink({Inputs, Differs}, Budget - 1, State);
        {slow, _} -> shrink(Failure, Rest, Budget - ?MOST_SHRINKS div ?MOST_SLOW, State);
        agrees -> shrink(Failure, Rest, Budget - 1, State)
    catch
        {untestable, _} -> shrink(Failure, Rest, Budget - 1, State)
    end.

-spec disagreement(coq2beam_trial:bench(), failure()) -> unicode:chardata().
disagreement(Bench, {Inputs, {differs, Coq, Erlang}}) ->
    ["DISAGREES\n  input:  ", show(Bench, Inputs), "\n  Coq:    ", Coq, "\n  Erlang: ", Erlang].

-spec summary(state()) -> verdict().
summary(#{bench := #{timeout := Seconds} = Bench, tried := Tried, slow := Slow}) ->
    Lines = [
        io_lib:format("~n  timed out ~ts after ~b s: ~ts", [side(Side), Seconds, show(Bench, In)])
     || {Side, In} <- Slow
    ],
    case {map_size(Tried) - length(Slow), map_size(Tried)} of
        {0, _} -> {untested, ["not tested: every input timed out" | Lines]};
        {Agreed, All} -> {agrees, [io_lib:format("~b of ~b inputs agreed", [Agreed, All]) | Lines]}
    end.

-spec side(coq | erlang) -> string().
side(coq) -> "in Coq";
side(erlang) -> "on the VM".
