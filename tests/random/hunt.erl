%% Runs modules of random programs, or replays saved ones. See tests/random/run.
-module(hunt).
-export([main/1]).

-define(PROGRAMS_PER_MODULE, 20).

main(["replay", Folder | Files]) ->
    finish([File || File <- Files, not replay(File, Folder)]);
main([Generator, Folder, Faults, First, Count]) ->
    {ok, Text} = file:read_file(filename:join(os:getenv("RANDOM_TESTS"), "library.sexp")),
    Library = programs:library(sexp:read(Text)),
    Modules = (list_to_integer(Count) + ?PROGRAMS_PER_MODULE - 1) div ?PROGRAMS_PER_MODULE,
    Seeds = lists:seq(list_to_integer(First), list_to_integer(First) + Modules - 1),
    Failed = [Seed || Seed <- Seeds, not try_seed(list_to_atom(Generator), Library, Seed, Folder, Faults)],
    io:format("~b programs, from seeds ~b to ~b; ~b seeds failed~n",
              [Modules * ?PROGRAMS_PER_MODULE, hd(Seeds), lists:last(Seeds), length(Failed)]),
    finish(Failed).

finish(Failures) -> halt(min(1, length(Failures))).

try_seed(Generator, Library, Seed, Folder, Faults) ->
    {Forms, Calls} = Generator:module(Library, Seed, ?PROGRAMS_PER_MODULE),
    Fault = fun(F, C) -> fault(source(F, C), C, Folder) end,
    case Fault(Forms, Calls) of
        none ->
            true;
        {_, _} = Found when Faults =:= "none" ->
            io:format("seed ~b fails: ~0p~n", [Seed, Found]),
            halt(1);
        {Kind, Detail} ->
            io:format("seed ~b fails: ~0p~n", [Seed, Kind]),
            Fails = fun(F, C) -> try is_kind(Kind, Fault(F, C)) catch _:_ -> false end end,
            {Small, Few} = shrinker:shrink(Forms, suspects(Detail, Calls), Fails),
            File = filename:join(Faults, lists:concat([Generator, "_", Seed, ".sexp"])),
            ok = filelib:ensure_dir(File),
            ok = file:write_file(File, [io_lib:format("; calls: ~w.~n", [Few]), sexp:write(source(Small, Few))]),
            replay(File, Folder),
            false
    end.

fault(Source, Calls, Folder) ->
    case lists:keymember(size, 2, Calls) of
        true -> growth:fault(Source, Calls, Folder);
        false -> compare:fault(Source, Calls, Folder)
    end.

source(Forms, Calls) -> sexp:unmarked(sexp:needed(Forms, Calls)).

suspects(#{export := Export}, Calls) -> [Call || {Name, Size} = Call <- Calls, Name =:= Export orelse Size =/= size];
suspects(_, Calls) -> Calls.

is_kind(Kind, {Kind, _}) -> true;
is_kind(_, _) -> false.

replay(File, Folder) ->
    {ok, Text} = file:read_file(File),
    {match, [Line]} = re:run(Text, "^; calls: (.*)", [multiline, {capture, all_but_first, list}]),
    {ok, Tokens, _} = erl_scan:string(Line),
    {ok, Calls} = erl_parse:parse_term(Tokens),
    case fault(sexp:read(Text), Calls, Folder) of
        none -> true;
        Fault -> io:format("~s: ~0P~n", [File, Fault, 100]), false
    end.
