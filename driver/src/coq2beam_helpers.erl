%% Defines the Coq functions that --check needs on the VM, each as a root. They compute the arguments
%% of the calls in a file of inputs, build streams, and take streams apart.
-module(coq2beam_helpers).
-export([calls/3, stream/3]).
-export_type([call/0, stream/0]).

-type root() :: coq2beam_roots:root().
-type coq() :: coq2beam_coqtop:coq().

%% The user's definition, and a helper with the same arguments that gives those of the root.
-type call() :: #{root := root(), definition := root(), arguments := root()}.

-type stream() :: #{view := root(), builders := [root()]}.

%% The definitions of a library whose bodies are calls of a root.
-spec calls(coq(), string(), [root()]) -> [call()].
calls(Coq, Library, Roots) ->
    Listed = coq2beam_coqtop:tell(Coq, ["Search _ inside ", Library]),
    Branches = [
        io_lib:format(" | @~ts => idtac \"@root\" ~b", [Name, Place])
     || {Place, #{name := Name}} <- lists:enumerate(Roots)
    ],
    Search = ["lazymatch term with", Branches, " | ?f _ => coq2beam_root_of f | _ => idtac end"],
    _ = coq2beam_coqtop:tell(Coq, ["Ltac coq2beam_root_of term ::= ", Search]),
    [
        #{root => Root, definition => Definition#{name := Name}, arguments => Arguments}
     || [Name] <- lists:sort(coq2beam_os:find("^(\\S+)$", Listed)),
        Parameters <- [variables("x", kinds(Coq, Name))],
        Question <- [["Check ", with_body(Name, Parameters, "coq2beam_root_of body; exact I")]],
        {ok, Answer} <- [coq2beam_coqtop:ask(Coq, Question)],
        [Place] <- coq2beam_os:find("^@root (\\d+)", Answer),
        Root <- [lists:nth(list_to_integer(Place), Roots)],
        Arguments <- helper(Coq, "arguments", with_body(Name, Parameters, arguments(Coq, Root))),
        Definition <- helper(Coq, "call", ["@", Name])
    ].

%% The function of a definition's parameters whose result a tactic makes from its `body`.
-spec with_body(string(), [string()], unicode:chardata()) -> unicode:chardata().
with_body(Definition, Parameters, Tactic) ->
    function(Parameters, [
        ["let made := @", Definition, spaced(Parameters), " in ltac:("],
        ["let body := eval cbv beta zeta delta [made ", Definition, "] in made in ", Tactic, ")"]
    ]).

%% From `f A (g x) 2` to `(g x, (2, tt))`.
-spec arguments(coq(), root()) -> unicode:chardata().
arguments(Coq, #{name := Function}) ->
    Kinds = kinds(Coq, Function),
    Arguments = variables("a", Kinds),
    Kept = pairs([A || {A, value} <- lists:zip(Arguments, Kinds)]),
    ["lazymatch body with @", Function, [[" ?", A] || A <- Arguments], " => exact ", Kept, " end"].

%% A stream's view gives the fields of its outermost constructor, as a sum of pairs. Its builders are
%% its constructors, and for each a stream that repeats it for ever.
-spec stream(coq(), coq2beam_dump:declaration(), coq2beam_query:inductive()) -> [stream()].
stream(Coq, #{key := Own, constructors := Dumped}, #{name := Name, constructors := Names}) ->
    Parameters = variables("p", kinds(Coq, Name)),
    Type = ["@", Name, spaced(Parameters)],
    Constructors = [
        {Constructor, roles(coq2beam_shapes:slots(Coq, Constructor, Fields), Fields, Own)}
     || {Constructor, {_, Fields}} <- lists:zip(Names, Dumped)
    ],
    Branches = [
        branch(Constructor, Roles, Place, length(Names))
     || {Place, {Constructor, Roles}} <- lists:enumerate(Constructors)
    ],
    Implicit = [["{", Parameter, "}"] || Parameter <- Parameters],
    View = function(Implicit ++ [["(s : ", Type, ")"]], ["match s with", Branches, " end"]),
    Builders = [
        Builder
     || {Constructor, Roles} <- Constructors,
        Short <- [coq2beam_names:last(Constructor)],
        Cycle <- [cycle(Constructor, Roles, Type, Parameters)],
        {Stem, Term} <- [{Short, ["@", Constructor]}, {"for_ever_" ++ Short, Cycle}],
        Builder <- helper(Coq, Stem, Term)
    ],
    [#{view => Helper, builders => Builders} || Helper <- helper(Coq, "view", View)].

%% A constructor's slots, with `self` for the fields of its own type.
-spec roles([atom()], [coq2beam_dump:type()], string()) -> [atom()].
roles([value | Slots], [{glob, Own, _} | Fields], Own) -> [self | roles(Slots, Fields, Own)];
roles([value | Slots], [_ | Fields], Own) -> [value | roles(Slots, Fields, Own)];
roles([Slot | Slots], Fields, Own) -> [Slot | roles(Slots, Fields, Own)];
roles([], _, _) -> [].

-spec branch(string(), [atom()], pos_integer(), pos_integer()) -> unicode:chardata().
branch(Constructor, Roles, Place, Count) ->
    Pattern = [
        if Role =:= value; Role =:= self -> Field; true -> "_" end
     || {Field, Role} <- lists:zip(variables("f", Roles), Roles)
    ],
    Sides = lists:duplicate(Place - 1, "(inr ") ++ ["(inl " || Place < Count],
    Layer = [Sides, pairs([Field || Field <- Pattern, Field =/= "_"]), [")" || _ <- Sides]],
    [" | @", Constructor, spaced(Pattern), " => ", Layer].

-spec cycle(string(), [atom()], unicode:chardata(), [string()]) -> unicode:chardata().
cycle(Constructor, Roles, Type, Parameters) ->
    Own = lists:nthtail(min(length(Parameters), length(Roles)), Roles),
    Fields = [
        if Role =:= self -> "s"; true -> Field end
     || {Field, Role} <- lists:zip(variables("f", Own), Own)
    ],
    Body = ["cofix s : ", Type, " := @", Constructor, spaced(Parameters ++ Fields)],
    function(Parameters ++ [Field || Field <- Fields, Field =/= "s"], Body).

%% Defines Term as a root, if Coq accepts it.
-spec helper(coq(), string(), unicode:chardata()) -> [root()].
helper(Coq, Stem, Term) ->
    Name = Stem ++ "_" ++ integer_to_list(erlang:unique_integer([positive, monotonic])),
    Full = coq2beam_names:join([coq2beam_coqtop:top(), Name]),
    case coq2beam_coqtop:ask(Coq, ["Definition ", Name, " := ", Term]) of
        {ok, _} ->
            {Wrapper, Dumped} = coq2beam_roots:wrap(Coq, "Helper", Name, ["@", Full]),
            [#{export => Name, name => Full, kind => value, wrapper => Wrapper, dumped => Dumped}];
        {error, _} ->
            []
    end.

-spec kinds(coq(), string()) -> [coq2beam_query:kind()].
kinds(Coq, Name) -> [Kind || {Kind, _} <- lists:droplast(coq2beam_query:signature(Coq, Name))].

-spec variables(string(), list()) -> [string()].
variables(Stem, Items) -> [Stem ++ integer_to_list(Place) || {Place, _} <- lists:enumerate(Items)].

-spec function([unicode:chardata()], unicode:chardata()) -> unicode:chardata().
function([], Body) -> Body;
function(Parameters, Body) -> ["fun", spaced(Parameters), " => ", Body].

-spec pairs([string()]) -> unicode:chardata().
pairs(Items) -> lists:foldr(fun(Item, Rest) -> ["(pair ", Item, " ", Rest, ")"] end, "tt", Items).

-spec spaced([unicode:chardata()]) -> unicode:chardata().
spaced(Words) -> [[" ", Word] || Word <- Words].
