%% Compares the rows that a module made by derive.awk computes with those that Coq printed.
-module(compare).
-export([report/2]).

%% Prints the first wrong row of each probe.
report(Modules, CoqOutput) ->
    {ok, Text} = file:read_file(CoqOutput),
    {match, Printed} =
        re:run(Text, "^probe (.*)\n *= (.*)\n", [global, multiline, {capture, all_but_first, binary}]),
    Expected = [{Probe, parse(Results)} || [Probe, Results] <- Printed],
    [check(Module, Probe, Results, Rows)
     || Module <- Modules, {{Probe, Results}, Rows} <- lists:zip(Expected, Module:probes(Module:chosen_seed()))],
    ok.

check(Module, Probe, [_ | _] = Results, Rows) ->
    Wrong = [[Module, Probe, Arguments(ok), Actual, Result]
             || {Result, {Arguments, Actual}} <- lists:zip(Results, Rows), Actual =/= Result],
    Wrong =:= [] orelse io:format("~s ~s on ~w gives ~w, but Coq ~w~n", hd(Wrong)).

parse(Text) ->
    Erlang = lists:foldl(fun({Coq, New}, Old) -> binary:replace(Old, Coq, New, [global]) end, Text,
                         [{<<";">>, <<",">>}, {<<"0x">>, <<"16#">>}, {<<"%uint63">>, <<>>}]),
    {ok, Tokens, _} = erl_scan:string(binary_to_list(Erlang) ++ "."),
    {ok, Results} = erl_parse:parse_term(Tokens),
    [[integer(Number) || Number <- Result] || Result <- Results].

integer([Sign | Digits]) ->
    (1 - 2 * Sign) * lists:foldr(fun(Digit, Higher) -> (Higher bsl 63) + Digit end, 0, Digits).
