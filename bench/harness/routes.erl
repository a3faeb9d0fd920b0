%% Times the modules that routes.sh has built from each program, as race.erl does, and prints a
%% table. The plain route is compared with OCaml, and --native with the library.
-module(routes).
-export([main/0]).

%% Arguments: RUNS, then each program's name, the file of its answer, and OCaml's time.
-spec main() -> no_return().
main() ->
    [Runs | Fields] = init:get_plain_arguments(),
    io:format("~-14s~10s~10s~12s~13s~16s~14s~n",
              ["", "OCaml ms", "plain ms", "library ms", "plain/OCaml", "Scheme/library",
               "JSON/library"]),
    Columns = tuple_to_list(lists:unzip3(rows(Fields, list_to_integer(Runs)))),
    io:format("~-46s~13.2f~16.2f~14.2f~n",
              ["geometric mean" | [race:geometric_mean(Column) || Column <- Columns]]),
    halt().

-spec rows([string()], pos_integer()) -> [{float(), float(), float()}].
rows([], _) ->
    [];
rows([Name, File, Text | Rest], Runs) ->
    {ok, [Answer]} = file:consult(File),
    OCaml = list_to_float(Text),
    Runners = [{list_to_atom(Name ++ Route), case_root, Values}
               || {Route, Values} <- [{"_plain", plain}, {"_scheme", native}, {"_json", native},
                                      {"_library", native}]],
    [Plain, Scheme, Json, Library] = race:best(Runners, Answer, Runs),
    Ratios = {Plain / OCaml, Scheme / Library, Json / Library},
    io:format("~-14s~10.1f~10.1f~12.1f~13.2f~16.2f~14.2f~n",
              [Name, OCaml, Plain, Library | tuple_to_list(Ratios)]),
    [Ratios | rows(Rest, Runs)].
