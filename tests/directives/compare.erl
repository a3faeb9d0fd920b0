%% Compares the rows that a module made by derive.awk computes with those that Coq printed.
-module(compare).
-export([differences/2]).

%% The first wrong row of each probe, as {Probe, Arguments, {coq, Result}, {erlang, Result}}.
differences(Module, CoqOutput) ->
    {ok, Text} = file:read_file(CoqOutput),
    {match, Printed} =
        re:run(Text, "^probe (.*)\n *= (.*)\n", [global, multiline, {capture, all_but_first, list}]),
    Computed = Module:probes(Module:chosen_seed()),
    lists:append([difference(Probe, parse(Results), Rows) || {[Probe, Results], Rows} <- lists:zip(Printed, Computed)]).

difference(Probe, [_ | _] = Results, Rows) ->
    lists:sublist([{Probe, Arguments(ok), {coq, Expected}, {erlang, Actual}}
                   || {Expected, {Arguments, Actual}} <- lists:zip(Results, Rows), Actual =/= Expected], 1).

parse(Text) ->
    Erlang = lists:foldl(fun({Coq, New}, Old) -> string:replace(Old, Coq, New, all) end, Text,
                         [{";", ","}, {"0x", "16#"}, {"%uint63", ""}]),
    {ok, Tokens, _} = erl_scan:string(lists:flatten([Erlang, "."])),
    {ok, Results} = erl_parse:parse_term(Tokens),
    [[integer(Number) || Number <- Result] || Result <- Results].

integer([Sign | Digits]) ->
    (1 - 2 * Sign) * lists:foldr(fun(Digit, Higher) -> (Higher bsl 63) + Digit end, 0, Digits).
