%% Takes some items of a batch through Coq and along the routes to a loaded module, in the current folder.
%%
%%   native, plain   coq2beam, without and with --plain
%%   json, scheme    a stock monolithic dump, miniml2core and core2beam
%%   json_native, scheme_native   the same with --native
-module(routes).
-export([possible/1, source/3, expected/2, prepare/3, build/3]).
-import(coq_types, [has/2]).
-import(source, [number/1, render/2, sentences/1]).
-include("generator.hrl").

%% Processes need native values, and only per-file dumps name primitives. A Scheme dump does not say
%% which arguments of a function value are erased, nor that a value which Erlang hands back is of a copy.
%% --native refuses a JSON dump in which a type with a directive may be a copy of a native one,
%% and so do the styles, in which a plain bool has the same tags.
possible(World) ->
    [Route || Route <- [native, plain, json, scheme, json_native, scheme_native],
              {Base, Obstacles} <- [{native, []}, {plain, [processes]}, {json, [processes, arrays, shown_copies]},
                                     {scheme, [processes, arrays, shown_copies, erased, opaque_copies]}],
              Base == base(Route),
              Base /= json orelse {Route, style:current()} == {json, coq} orelse not has(directives, World),
              not lists:any(fun(Feature) -> has(Feature, World) end, Obstacles)].

base(json_native) -> json;
base(scheme_native) -> scheme;
base(Route) -> Route.

%%% Coq

source(Items, World, Side) ->
    Body = render([Text || #item{text = Text} <- Items], Side),
    Used = [Text || {Word, Text} <- helpers(), Side == model orelse string:find(Body, Word) /= nomatch,
                    Word /= "(index" orelse has(arrays, World)],
    render([sentences(["From Coq Require Import Extraction List" ++ [" ZArith" || has(integers, World)]]
                      ++ ["From Coq Require PArray Uint63 ZArith" || has(arrays, World)]),
            {either, ["From Erlang Require Import Process.\n" || has(processes, World)],
             ["From Coq Require Import ZArith. Import ListNotations. Require Import Model.\n",
              "Set Printing Depth 1000000. Set Printing Width 1000000.\n", model:noise(),
              [model:declarations([Data], World) || Data <- coq_types:library()]]},
            ["Set Primitive Projections.\n" || has(projections, World)], Used, Body], Side).

%% Definitions that programs share, each with a word that shows its use.
helpers() ->
    [{"Library.", "Module Library := Datatypes.\n"},
     {"small_sum", "Definition small_sum a b := Nat.min (a + b) 40.\n"},
     {"short_append", "Definition short_append A (a b : list A) := firstn 5 (a ++ b).\n"},
     {"few_times", "Definition few_times A n (f : A -> A) x := Nat.iter (Nat.min n 3) f x.\n"},
     {"(index", "Definition index n := Uint63.of_Z (BinInt.Z.of_nat n).\n"}
     | [{Word, {either, Text, ""}} || {Word, Text} <-
            [{"@post", "Definition post {A} (x : A) := me <- self ;; send me x.\n"},
             {"@post_from_child", "Definition post_from_child {A} (x : A) := me <- self ;;\n"
                                  "  p <- @spawn unit (send me x) ;; monitor p ;; @receive down _ ;; ret tt.\n"},
             {"few_rounds", "Definition few_rounds A n (step : A -> Process A) x :=\n"
                            "  loop (fun again '(k, x) => match k with O => ret x\n"
                            "    | S k => y <- step x ;; again (k, y) end) (Nat.min n 3, x).\n"}]]].

%% The observation that Coq computes for each call of the items.
expected(Items, World) ->
    Questions = [model:question(Calls, World) || #item{calls = Calls} <- Items, Calls /= []],
    model:answers(coqc("Answers.v", [source(Items, World, model), render(Questions, model)])).

%% Compiles Batch.v, which writes the bare dumps too.
prepare(Items, World, Routes) ->
    Witnesses = [{["witness_", number(I)], Path} || {I, {_, Path}} <- lists:enumerate(constructors(Items, World))],
    Names = [[" ", Name] || Name <- roots(Items) ++ [Witness || {Witness, _} <- Witnesses]],
    Dumps = [["Extraction Language ", Language, ". Extraction \"dump\"", Names]
             || {Route, Language} <- [{json, "JSON"}, {scheme, "Scheme"}], lists:member(Route, lists:map(fun base/1, Routes))],
    Definitions = [["Definition ", Witness, " := @", Path] || Dumps /= [], {Witness, Path} <- Witnesses],
    coqc("Batch.v", [source(Items, World, real), render(sentences(Definitions ++ Dumps), real)]).

coqc(File, Text) ->
    ok = file:write_file(File, Text),
    case run("coqc", ["-w", "none", "-noglob", "-Q", product("build/theories"), "Erlang", File]) of
        {0, Output} -> Output;
        {_, Output} -> throw({coq, File, Output})
    end.

roots(Items) -> [atom_to_list(Root) || #item{roots = Roots} <- Items, Root <- Roots].

%%% Translating

%% {ok, Target}, {refused, Message} or {failed, Message}.
build(Route, Items, World) ->
    Module = "m" ++ number(erlang:unique_integer([positive])),
    {Tags, Commands} = commands(Route, Module, Items, World),
    case run_all(Commands) of
        ok ->
            {module, Loaded} = code:load_abs(Module),
            [file:delete(File) || File <- filelib:wildcard("{" ++ Module ++ ",Elixir}.*")],
            {ok, #{module => Loaded, world => World, route => base(Route), tags => Tags,
                   native => Route == native orelse Route /= base(Route)}};
        Failure -> Failure
    end.

commands(Route, Module, Items, _) when Route == native; Route == plain ->
    Emit = os:getenv("EMIT", "core"),
    {#{}, [{failed, product("scripts/coq2beam"),
            ["--plain" || Route == plain] ++ [style_option(), "--emit", Emit, "-m", Module, "Batch.v" | roots(Items)]}]
          ++ [{failed, os:find_executable("erlc"), ["-Werror", Module ++ ".erl"]} || Emit == "erl"]};
commands(Route, Module, Items, World) ->
    {File, Witness, Constructor, End} =
        case base(Route) of
            json -> {"dump.json", ",\\s*{\\s*\"what\": \"decl:term\",\\s*\"name\": \"witness_",
                     "\"expr:constructor\",\\s*\"name\": \"([^\"]*)", "]}"};
            scheme -> {"dump.scm", "\\(define witness_", "`\\(([^\\s)]*)", ""}
        end,
    %% The witnesses come last in the dump. They show what Coq has called each constructor, and are cut off.
    {ok, Text} = file:read_file(File),
    [Dump | Witnesses] = re:split(Text, Witness),
    ok = file:write_file("cut_" ++ File, [Dump, End]),
    Named = [{Key, hd(matches(W, Constructor))} || {{Key, _}, W} <- lists:zip(constructors(Items, World), Witnesses)],
    %% The first tag of each is the one to pass in, so it must be one that the translator has seen.
    Words = sets:from_list(binary:split(Dump, [<<C>> || C <- "\" \n()"], [global]), [{version, 2}]),
    {Seen, Unseen} = lists:partition(fun({_, Tag}) -> sets:is_element(list_to_binary(Tag), Words) end, Named),
    Tags = lists:foldr(fun({Key, Tag}, Map) -> Map#{Key => [list_to_atom(Tag) | maps:get(Key, Map, [])]} end, #{},
                       Seen ++ Unseen),
    Lazy = [["--lazy", Type] || Type <- matches(Dump, "\"decl:ind\",\\s*\"name\": \"(stream[0-9]*)\"")],
    %% A dump does not name the fields of a record.
    Records = [["(fields ", Tag, [[" ", style:field(I)] || {I, _} <- lists:enumerate(coq_types:kept(Types))], ")\n"]
               || style:current() == elixir, {{Id, _}, "Build_" ++ _ = Tag} <- Seen,
                  #data{constructors = [{_, Types}]} <- [coq_types:declaration(Id, World)]],
    ok = file:write_file("fields.sexp", render(Records, real)),
    Options = lists:append([[style_option()]] ++ [["fields.sexp"] || Records /= []] ++ Lazy
                           ++ [["--strict", "*"] || base(Route) == json] ++ [["--native"] || Route /= base(Route)]
                           ++ [["-e", Root] || Root <- roots(Items)]),
    {Tags, [{refused, os:getenv("MINIML2CORE"), ["--verify", "-o", Module ++ ".core", "cut_" ++ File | Options]},
            {failed, product("scripts/core2beam"), [Module ++ ".core"]}]}.

style_option() -> "--style=" ++ atom_to_list(style:current()).

%% [{{Id, Constructor}, Path}] for the types of these items, each before its copies.
constructors(Items, World) ->
    Names = ['Datatypes' | [Name || #item{name = Name} <- Items]],
    [{{Id, Name}, [Copy, ".", Name]}
     || #data{id = {Module, _} = Id, unboxed = false, constructors = Constructors} <- World#world.data,
        Copy <- [Module | [C || {M, C} <- World#world.copies, M == Module]],
        lists:member(list_to_atom(string:trim(atom_to_list(Copy), trailing, "_twin")), Names),
        {Name, _} <- Constructors].

matches(Text, Pattern) ->
    case re:run(Text, Pattern, [global, {capture, all_but_first, list}]) of
        {match, Matches} -> lists:append(Matches);
        nomatch -> []
    end.

product(Path) -> filename:join(os:getenv("PRODUCT"), Path).

%% Each command comes with what its status 1 means.
run_all([]) -> ok;
run_all([{Meaning, Program, Arguments} | Rest]) ->
    case run(Program, Arguments) of
        {0, _} -> run_all(Rest);
        {1, Output} -> {Meaning, Output};
        {_, Output} -> {failed, Output}
    end.

run(Program, Arguments) ->
    collect(open_port({spawn_executable, os:find_executable("timeout")},
                      [{args, ["600", Program | Arguments]}, exit_status, stderr_to_stdout, binary]), []).

collect(Port, Output) ->
    receive
        {Port, {data, Data}} -> collect(Port, [Output, Data]);
        {Port, {exit_status, Status}} -> {Status, iolist_to_binary(Output)}
    end.
