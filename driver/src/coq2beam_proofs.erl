%% What the user's files take on trust: warnings for admitted proofs and axioms, and the gate of
%% --proofs. docs/proofs.md describes both.
-module(coq2beam_proofs).
-export([examine/4]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_os, [fail/2, find/2, say/2]).

-type coq() :: coq2beam_coqtop:coq().
-type mirror() :: coq2beam_mirror:mirror().
-type instance() :: coq2beam_functors:instance().
-type path() :: file:filename().
-type attribute() :: {Name :: string(), Rows :: [[string()]]}.

%% An axiom's full name, or Coq's own words for a check that was switched off.
-type assumption() :: {axiom | unchecked, string()}.

-define(ASSUMED, ["Axiom", "Parameter", "Context", "Conjecture"]).
-define(STATED, [
    "Theorem", "Lemma", "Fact", "Remark", "Corollary", "Proposition", "Property", "Conjecture"
]).
-define(GENERATED, ["Scheme", "Field", "Method"]).

%% Coq has loaded the program and these files of proofs. Returns the module's attributes.
-spec examine(coq(), mirror(), [path()], Allowed :: [string()]) -> [attribute()].
examine(Coq, #{needs := Needs} = Mirror, Files, Given) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        reveal(Coq),
        Loaded = coq2beam_query:libraries(Coq),
        All = [{coq2beam_mirror:library(Source, Mirror), Source} || Source <- maps:keys(Needs)],
        Own = [Entry || {Library, _} = Entry <- All, lists:member(Library, Loaded)],
        Allowed = [allowance(Coq, Name) || Name <- Given],
        Axioms = axioms(Coq, [Library || {Library, _} <- Own]),
        warn(Coq, Own, Axioms, Allowed, Mirror),
        Instances = [
            Instance
         || File <- Files,
            Instance <- coq2beam_functors:instances(Coq, coq2beam_mirror:library(File, Mirror))
        ],
        Inner = [shown(A, Instances) || #{body := Body} <- Instances, A <- axioms(Coq, [Body])],
        Attributes = [A || Files =/= [], A <- gate(Coq, Files, Instances, Own, Allowed, Mirror)],
        Used = [Name || {"assumed", Rows} <- Attributes, [Name, _] <- Rows],
        _ = [
            say("coq2beam: warning: --allow-axiom ~ts names nothing that Coq has loaded~n", [Name])
         || Name <- Allowed -- (Axioms ++ Inner ++ Used), coq2beam_query:locate(Coq, Name) =:= []
        ],
        Attributes
    end).

%% Search hides some names, and a file can add to them. Only OCaml's extraction shows a directive.
-spec reveal(coq()) -> ok.
reveal(Coq) ->
    _ = ask(Coq, "Unset Search Blacklist Locals"),
    Table = tell(Coq, "Print Table Search Blacklist"),
    Words = [Word || [Listed] <- find(":\\s+(?s)(.*)", Table), [Word] <- find("(\\S+)", Listed)],
    Quoted = [[" ", coq2beam_coqtop:quote(string:trim(Word, trailing, "."))] || Word <- Words],
    _ = ask(Coq, ["Remove Search Blacklist" | Quoted]),
    _ = tell(Coq, "Set Printing Depth 1000000"),
    _ = tell(Coq, "Extraction Language OCaml"),
    ok.

%% An axiom that a sealed module hides can be named only in full.
-spec allowance(coq(), string()) -> string().
allowance(Coq, Name) ->
    Names = [Full || {"Constant", Full, _} <- coq2beam_query:locate(Coq, Name)],
    case [Name || lists:member(Name, Names)] ++ [N || N <- Names, not lists:member(Name, Names)] of
        [] -> Name;
        [Full] -> Full;
        _ -> fail("the axiom `~ts` is ambiguous; write ~ts", [Name, lists:join(" or ", Names)])
    end.

%% A member of a sealed module looks like an axiom to Search. Its assumptions show whether it is
%% one, and which ones the module hides.
-spec warn(coq(), [{string(), path()}], Axioms :: [string()], [string()], mirror()) -> ok.
warn(Coq, Own, Axioms, Allowed, Mirror) ->
    Libraries = [Library || {Library, _} <- Own],
    Admitted = [Name || Axioms =/= [], Name <- search(Coq, ["Conjecture"], Libraries)],
    Flaws =
        [
            {Source, Name, Flaw}
         || Name <- Axioms -- Allowed,
            {_, Source} <- owner(Name, Own),
            Flaw <- flaw(Coq, Name, lists:member(Name, Admitted))
        ] ++
            [{S, N, "is admitted"} || {_, S} <- Own, N <- out_of_sight(Coq, S, Axioms, Mirror)],
    Say = fun({Source, Name, Flaw}) ->
        say("~ts: warning: `~ts` ~ts~n", [coq2beam_mirror:original(Source, Mirror), Name, Flaw])
    end,
    lists:foreach(Say, Flaws).

%% Those that these libraries declare, and what else their declared axioms rest on.
-spec axioms(coq(), [string()]) -> [string()].
axioms(Coq, Libraries) ->
    [Name || {axiom, Name} <- assumptions(Coq, search(Coq, ?ASSUMED, Libraries))].

%% Search shows nothing of a functor that is never applied, nor what a sealed module hides and does
%% not use. So the text is searched too, for theorems that end in Admitted and that Coq knows neither as
%% constants of this file nor among Axioms.
-spec out_of_sight(coq(), path(), Axioms :: [string()], mirror()) -> [string()].
out_of_sight(Coq, Source, Axioms, Mirror) ->
    Bounds = string:lexemes("Admitted Qed Defined Abort Goal Obligation Definition Instance", " "),
    Keywords = lists:join("|", ["Example" | ?STATED -- ["Conjecture"]]),
    Theorem = ["(?:^|[.\\])]|Local)\\s*(?:", Keywords, ")\\s+([\\w']+)"],
    Pattern = lists:flatten(["(?|", Theorem, "|\\b(", lists:join("|", Bounds), ")\\b)"]),
    Words = coq2beam_mirror:find_in_code(Pattern, Source, Mirror),
    Seen = Bounds ++ lists:map(fun coq2beam_names:last/1, Axioms),
    Prefix = coq2beam_mirror:library(Source, Mirror) ++ ".",
    [
        Name
     || {Name, "Admitted"} <- lists:zip(["Goal" | Words], Words ++ [""]),
        not lists:member(Name, Seen),
        [F || {_, F, _} <- coq2beam_query:locate(Coq, Name), lists:prefix(Prefix, F)] =:= []
    ].

-spec flaw(coq(), string(), IsAdmitted :: boolean()) -> [string()].
flaw(Coq, Name, true) ->
    ["is admitted" || is_proof(Coq, Name) orelse not has_directive(Coq, Name)];
flaw(Coq, Name, false) ->
    case coq2beam_query:exists(Coq, "Constant", Name) of
        true -> ["is an axiom without a directive" || not has_directive(Coq, Name)];
        false -> ["is admitted or an axiom, inside a sealed module"]
    end.

-spec has_directive(coq(), string()) -> boolean().
has_directive(Coq, Name) ->
    find("(User defined extraction)", element(2, ask(Coq, ["Extraction ", Name]))) =/= [].

-spec is_proof(coq(), string()) -> boolean().
is_proof(Coq, Name) -> element(1, lists:last(coq2beam_query:signature(Coq, Name))) =:= proof.

%% The library that a name belongs to, if it is among these.
-spec owner(string(), [{string(), Value}]) -> [{string(), Value}].
owner(Name, Libraries) ->
    Owners = [Entry || {Library, _} = Entry <- Libraries, lists:prefix(Library ++ ".", Name)],
    lists:sublist(lists:reverse(lists:sort(Owners)), 1).

-spec gate(coq(), [path()], [instance()], [{string(), path()}], [string()], mirror()) ->
    [attribute()].
gate(Coq, Files, Instances, Own, Allowed, Mirror) ->
    Theorems = lists:uniq(lists:append([theorems(Coq, File, Mirror) || File <- Files])),
    Inner = [Name || #{body := Body} <- Instances, Name <- proofs(Coq, Body, axioms(Coq, [Body]))],
    Assumed = assumptions(Coq, Theorems ++ Inner),
    Hypotheses = [Module ++ "." || #{given := Given} <- Instances, Module <- Given],
    BuiltIn = built_in(Coq, Assumed, Own, Mirror),
    Granted = [
        Axiom
     || {axiom, Name} = Axiom <- Assumed,
        lists:member(shown(Name, Instances), Allowed ++ BuiltIn) orelse
            lists:any(fun(Module) -> lists:prefix(Module, Name) end, Hypotheses)
    ],
    case Assumed -- Granted of
        [] ->
            Axioms = [Name || {axiom, Name} <- Assumed, lists:member(Name, Allowed)],
            [{"proved", [statement(Coq, Name) || Name <- Theorems -- Axioms]}] ++
                [{"assumed", [statement(Coq, Name) || Name <- Axioms]} || Axioms =/= []];
        Refused ->
            Lines = [
                ["\n  ", charge(shown(Theorem, Instances), {Kind, shown(Name, Instances)})]
             || Theorem <- Theorems ++ Inner, {Kind, Name} <- assumptions(Coq, [Theorem]) -- Granted
            ],
            Advice = ["\nProve each, or accept it with --allow-axiom NAME."
                      || lists:keymember(axiom, 1, Refused)],
            fail("these are not proved, so the module was not written:~ts~ts", [Lines, Advice])
    end.

%% What is in an instance goes by the name of its functor.
-spec shown(string(), [instance()]) -> string().
shown(Name, Instances) ->
    Renamed = [
        Functor ++ Rest
     || #{name := Functor, body := Body} <- Instances, "." ++ _ = Rest <- [string:prefix(Name, Body)]
    ],
    hd(Renamed ++ [Name]).

-spec charge(string(), assumption()) -> unicode:chardata().
charge(Theorem, {axiom, Theorem}) -> ["`", Theorem, "` is admitted"];
charge(Theorem, {axiom, Name}) -> ["`", Theorem, "` assumes `", Name, "`"];
charge(Theorem, {unchecked, Words}) -> ["`", Theorem, "` rests on a check that was off: ", Words].

%% The file must have some, and be about the program.
-spec theorems(coq(), path(), mirror()) -> [string(), ...].
theorems(Coq, File, #{targets := [Program | _]} = Mirror) ->
    [Shown, ProgramShown] = [coq2beam_mirror:original(F, Mirror) || F <- [File, Program]],
    ordsets:is_disjoint(closure([File], Mirror), closure([Program], Mirror)) andalso
        fail("~ts is not about this module: it shares no source file with ~ts",
             [Shown, ProgramShown]),
    Library = coq2beam_mirror:library(File, Mirror),
    Axioms = axioms(Coq, [Library]),
    Unseen = out_of_sight(Coq, File, Axioms, Mirror),
    Unseen =:= [] orelse fail("~ts: `~ts` is admitted", [Shown, hd(Unseen)]),
    case proofs(Coq, Library, Axioms) of
        [] -> fail("~ts states no theorem", [Shown]);
        Theorems -> Theorems
    end.

%% What a module states as a theorem, and all else in it that is a proof, but for its axioms and
%% what Coq derives from a type.
-spec proofs(coq(), string(), Axioms :: [string()]) -> [string()].
proofs(Coq, Module, Axioms) ->
    Stated = search(Coq, ?STATED, [Module]),
    Others = search(Coq, any, [Module]) -- (Stated ++ Axioms ++ search(Coq, ?GENERATED, [Module])),
    lists:sort(Stated ++ [N || N <- Others, not is_scheme(Coq, N), is_proof(Coq, N)]).

%% Coq 8.16 files the induction principles that it derives under Definition.
-spec is_scheme(coq(), string()) -> boolean().
is_scheme(Coq, Name) ->
    IsType = fun([Type]) -> coq2beam_query:exists(Coq, "Inductive", Type) end,
    lists:any(IsType, find("(.*)_s?ind$", Name)).

%% These sources and all that they require.
-spec closure([path()], mirror()) -> [path()].
closure(Sources, Mirror) ->
    Required = [element(1, coq2beam_mirror:inputs(Source, Mirror)) || Source <- Sources],
    case lists:usort(lists:append([Sources | Required])) of
        Sources -> Sources;
        More -> closure(More, Mirror)
    end.

%% The Erlang library's axioms, and the kernel's primitives, which Coq lists as axioms too.
-spec built_in(coq(), [assumption()], [{string(), path()}], mirror()) -> [string()].
built_in(Coq, Assumed, Own, #{tools := #{theories := Theories}}) ->
    Ours = [{"Erlang." ++ filename:rootname(F), ours} || F <- filelib:wildcard("*.vo", Theories)],
    Axioms = [Name || {axiom, Name} <- Assumed],
    [Name || Name <- Axioms, {_, ours} <- owner(Name, Ours ++ Own), owner(Name, Own) =:= []] ++
        [Name || Axioms =/= [], Name <- search(Coq, ["Primitive"], coq2beam_query:libraries(Coq))].

%% The constants of these libraries that were declared with one of these keywords.
-spec search(coq(), [string()] | any, [string(), ...]) -> [string()].
search(Coq, Kinds, Libraries) ->
    Filter =
        case Kinds of
            any -> "_";
            _ -> ["[", lists:join(" | ", [["is:", Kind] || Kind <- Kinds]), "]"]
        end,
    Found = tell(Coq, lists:join(" ", ["Search", Filter, "inside" | Libraries])),
    [Full || [Name] <- find("^(\\S+)$", Found), Full <- constant(Coq, Name)].

-spec constant(coq(), string()) -> [string()].
constant(Coq, Name) -> [Full || {"Constant", Full, true} <- coq2beam_query:locate(Coq, Name)].

%% Coq is asked about all the names at once, so that it walks what they share only once. Any line of
%% its answer that is not known to be harmless counts as an assumption.
-spec assumptions(coq(), [string()]) -> [assumption()].
assumptions(_, []) ->
    [];
assumptions(Coq, Names) ->
    Mentions = [["let _ := @", Name, " in "] || Name <- Names],
    {All, _} = coq2beam_roots:wrap(Coq, "Coq2beam", "all", [Mentions, "Set"]),
    Harmless =
        "Axioms:$|Theory:$|Closed under the global context$|Set is impredicative$"
        "|Fetching opaque proofs|used in |to prove|Coq2beam\\d+\\.all relies ",
    Answer = tell(Coq, ["Print Assumptions ", All]),
    Lines = find("^(?!" ++ Harmless ++ ")(\\S.*(?:\\n\\s+:)?)", Answer),
    lists:usort([assumption(Coq, Line) || [Line] <- Lines]).

-spec assumption(coq(), string()) -> assumption().
assumption(Coq, Line) ->
    case find("\\A(\\S+)\\s+:", Line) of
        [[Name]] -> {axiom, hd(constant(Coq, Name) ++ [Name])};
        [] -> {unchecked, Line}
    end.

%% On one line. Coq does not tell that of a name which a sealed module hides.
-spec statement(coq(), string()) -> [string()].
statement(Coq, Name) ->
    Show = ["let T := type of @", Name, " in idtac \"@\" T \"@\"; exact I"],
    {_, Output} = ask(Coq, ["Check ltac:(", Show, ")"]),
    Type = find("(?s)^@\\s(?|\\((.*)\\)|(.*))\\s@$", Output),
    [Name, re:replace(Type, " *\\n *", " ", [global, unicode, {return, list}])].
