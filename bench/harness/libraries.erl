%% Times the modules of bench/libraries, as race.erl does, against OCaml. Each runs only once, since
%% these libraries keep what they have computed in constants.
-module(libraries).
-export([main/0]).

%% Arguments: RUNS, which is not used, then each program's name, the file of its answer, and
%% OCaml's time.
-spec main() -> no_return().
main() ->
    [_Runs | Fields] = init:get_plain_arguments(),
    io:format("~-18s~10s~10s~8s~n", ["", "OCaml ms", "ours ms", "ratio"]),
    rows(Fields),
    halt().

-spec rows([string()]) -> ok.
rows([]) ->
    ok;
rows([Name, File, Text | Rest]) ->
    {ok, [Answer]} = file:consult(File),
    OCaml = list_to_float(Text),
    [Ours] = race:best([{list_to_atom(Name), run, native}], Answer, 1),
    io:format("~-18s~10.1f~10.1f~8.2f~n", [Name, OCaml, Ours, Ours / OCaml]),
    rows(Rest).
