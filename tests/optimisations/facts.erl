%% Judges the programs of testdata/optimisations; tests/suites/optimisations.sh describes them.
-module(facts).
-export([main/0]).

%% For each NAME after -extra, reads NAME.sexp, NAME-O0.core and NAME-O1.core, and writes
%% NAME.verdict, which is `ok` or says what is wrong.
main() ->
    [ok = file:write_file(Name ++ ".verdict", verdict(Name)) || Name <- init:get_plain_arguments()],
    halt().

verdict(Name) ->
    try {judge(Name, "-O0"), judge(Name, "-O1")} of
        {{false, _}, {true, _}} -> "ok";
        {{true, Seen}, _} -> io_lib:format("the fact holds even at -O0: ~0p", [Seen]);
        {_, {false, Seen}} -> io_lib:format("the fact does not hold: ~0p", [Seen])
    catch
        Class:Reason -> io_lib:format("~0P", [{Class, Reason}, 30])
    end.

judge(Name, Level) ->
    {ok, Source} = file:read_file(Name ++ ".sexp"),
    File = Name ++ Level,
    {ok, Module, Beam} = compile:file(File, [from_core, binary]),
    {module, Module} = code:load_binary(Module, File, Beam),
    Arguments = comment(Source, "arguments", #{}),
    Expected = comment(Source, "answer", #{}),
    {Answer, Words, Calls} = run(Module, Arguments),
    Answer =:= Expected orelse error({wrong_answer, Level, Answer}),
    {ok, _, Assembly} = compile:file(File, [from_core, binary, to_asm]),
    Functions = element(tuple_size(Assembly) - 1, Assembly),
    Seen = #{
        'Words' => Words,
        'Calls' => Calls,
        'Arity' => lists:max([Arity || {function, _, Arity, _, _} <- Functions])
    },
    Atoms = atoms([Code || {function, _, _, _, Code} <- Functions]),
    Count = fun(Atom) -> length([A || A <- Atoms, A =:= Atom]) end,
    Closures = Count(make_fun2) + Count(make_fun3) + Count(call_fun) + Count(call_fun2),
    {comment(Source, "fact", Seen#{'Count' => Count, 'Closures' => Closures}), Seen}.

%% The value of the Erlang expression in the comment `; KEY: EXPRESSION`.
comment(Source, Key, Bindings) ->
    {match, [Text]} = re:run(Source, ["^; ", Key, ": (.*)"], [multiline, {capture, [1], list}]),
    {ok, Tokens, _} = erl_scan:string(Text ++ "."),
    {ok, Expressions} = erl_parse:parse_exprs(Tokens),
    element(2, erl_eval:exprs(Expressions, Bindings)).

%% The heap is large enough for no collection to happen, so its growth is all that was allocated.
run(Module, Arguments) ->
    erlang:trace_pattern({Module, '_', '_'}, true, [call_count]),
    Judge = self(),
    Run = fun() ->
        Judge ! {self(), ready},
        receive
            go -> Judge ! {self(), apply(Module, run, Arguments)}
        end,
        timer:sleep(infinity)
    end,
    {Pid, _} = spawn_opt(Run, [monitor, {min_heap_size, 1000000}]),
    {ready, Before} = await(Pid),
    Pid ! go,
    {Answer, After} = await(Pid),
    Counts = [
        erlang:trace_info({Module, Name, Arity}, call_count)
     || {Name, Arity} <- Module:module_info(functions)
    ],
    {Answer, After - Before, lists:sum([N || {call_count, N} <- Counts])}.

%% The process's next message, and the words in its heap by then.
await(Pid) ->
    receive
        {Pid, Message} ->
            {_, Info} = process_info(Pid, garbage_collection_info),
            {Message, proplists:get_value(heap_size, Info) + proplists:get_value(mbuf_size, Info)};
        {'DOWN', _, _, Pid, Why} ->
            exit(Why)
    end.

atoms(Term) when is_atom(Term) -> [Term];
atoms(Term) when is_tuple(Term) -> atoms(tuple_to_list(Term));
atoms([Head | Tail]) -> atoms(Head) ++ atoms(Tail);
atoms(_) -> [].
