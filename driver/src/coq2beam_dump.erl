%% Reads per-file JSON dumps, as far as the driver must: what each file declares, and what each
%% declaration mentions. Names are the dump's own, so they may be the text of a directive.
-module(coq2beam_dump).
-export([read/1, files/1, names/1, qualified/1, is_ordinary/1]).
-export([index/1, term/2, resolve/3, is_used/2, reachable/2]).
-export_type([declaration/0, type/0, index/0]).

-type type() ::
    {glob, string(), [type()]}
    | {arrow, type(), type()}
    | {var, string() | pos_integer()}
    | dummy
    | unknown
    | axiom.

%% `type` is a term's type or an alias's body. `body` tells whether a term has code. `mentions`
%% lists the globals and constructors of that code in order, or the head of an alias.
-type declaration() :: #{
    file := string(),
    name := string(),
    kind := term | alias | inductive,
    parameters := [string()],
    constructors := [{string(), [type()]}],
    type := type(),
    body := code | axiom | unused,
    mentions := [{global | constructor | type, string()}]
}.

-opaque index() :: #{{term | type, string()} => [declaration()]}.

-spec files(file:filename()) -> [file:filename()].
files(Dir) -> [filename:join(Dir, Name) || Name <- filelib:wildcard("*.json", Dir)].

-spec read(file:filename()) -> [declaration()].
read(Dir) ->
    [
        declaration(Node, blank(Module, Node))
     || File <- files(Dir),
        #{declarations := Groups} = Module <- [coq2beam_json:parse(coq2beam_os:read(File))],
        Group <- Groups,
        Node <- maps:get(fixlist, Group, [Group])
    ].

%% A declaration's own name, then its constructors'.
-spec names(declaration()) -> [string(), ...].
names(#{name := Name, constructors := Constructors}) -> [Name | [Tag || {Tag, _} <- Constructors]].

%% The name by which other files would mention a declaration that has no directive.
-spec qualified(declaration()) -> string().
qualified(#{file := File, name := Name}) -> qualified(File, Name).

-spec qualified(string(), string()) -> string().
qualified(File, Name) ->
    case coq2beam_names:is_identifier(Name) of
        true -> coq2beam_names:raise(File) ++ "." ++ Name;
        false -> Name
    end.

%% Whether a name is spelled as a file spells its own: bare, or qualified by a module in that file.
-spec is_ordinary(declaration()) -> boolean().
is_ordinary(#{file := File, name := Name}) ->
    coq2beam_names:is_qualified_name(Name) andalso
        case coq2beam_names:parts(Name) of
            [_] -> true;
            [First, _, _ | _] -> First =:= coq2beam_names:raise(File);
            _ -> false
        end.

-spec index([declaration()]) -> index().
index(Declarations) ->
    Entries =
        [{{term, qualified(D)}, D} || #{kind := term} = D <- Declarations] ++
            [
                {{type, Name}, D}
             || #{kind := Kind, name := Own} = D <- Declarations,
                Kind =/= term,
                Name <- lists:uniq([qualified(D), Own])
            ],
    maps:groups_from_list(fun({Key, _}) -> Key end, fun({_, D}) -> D end, Entries).

-spec term(string(), index()) -> declaration().
term(Qualified, Index) -> hd(maps:get({term, Qualified}, Index)).

%% The declarations that a name may stand for, where a declaration mentions it. A directive's text
%% is not qualified, so a bare type may come from any file.
-spec resolve({term | type, string()}, declaration(), index()) -> [declaration()].
resolve({Space, Name}, #{file := File}, Index) ->
    maps:get({Space, qualified(File, Name)}, Index, maps:get({Space, Name}, Index, [])).

%% Whether any term builds or matches a constructor, given as its type under its own name.
-spec is_used(declaration(), index()) -> boolean().
is_used(Constructor, Index) ->
    Used = [
        qualified(File, Name)
     || Declarations <- maps:values(Index),
        #{file := File, mentions := Mentions} <- Declarations,
        {constructor, Name} <- Mentions
    ],
    lists:member(qualified(Constructor), Used).

%% The terms that running one may run. The Coq body of a foreign call does not count.
-spec reachable([declaration()], index()) -> [declaration()].
reachable(Roots, Index) -> maps:values(reach(Roots, Index, #{})).

-spec reach([declaration()], index(), Seen) -> Seen when Seen :: #{term() => declaration()}.
reach([#{file := File, name := Name} | Rest], Index, Seen) when is_map_key({File, Name}, Seen) ->
    reach(Rest, Index, Seen);
reach([#{file := File, name := Name, mentions := Mentions} = Term | Rest], Index, Seen) ->
    Next = [D || is_ordinary(Term), {global, G} <- Mentions, D <- resolve({term, G}, Term, Index)],
    reach(Next ++ Rest, Index, Seen#{{File, Name} => Term});
reach([], _, Seen) ->
    Seen.

%% From JSON to declarations.

-spec blank(coq2beam_json:object(), coq2beam_json:object()) -> map().
blank(#{name := File}, #{name := Name} = Node) ->
    #{
        file => text(File),
        name => text(Name),
        parameters => [text(Parameter) || Parameter <- maps:get(argnames, Node, [])],
        constructors => [],
        type => unknown,
        body => code,
        mentions => []
    }.

-spec declaration(coq2beam_json:object(), map()) -> declaration().
declaration(#{what := <<"decl:ind">>, constructors := Constructors}, Blank) ->
    Blank#{
        kind => inductive,
        constructors := [
            {text(Name), lists:map(fun type/1, Fields)}
         || #{name := Name, argtypes := Fields} <- Constructors
        ]
    };
declaration(#{what := <<"decl:type">>, value := Value}, Blank) ->
    Type = type(Value),
    Blank#{kind => alias, type := Type, mentions := [{type, Name} || {glob, Name, _} <- [Type]]};
declaration(#{type := Type, value := #{body := Body}}, Blank) ->
    Mentions = [{Class, text(Name)} || {Class, Name} <- lists:uniq(mentions(Body, []))],
    Blank#{kind => term, type := type(Type), body := body(Body), mentions := Mentions}.

-spec body(coq2beam_json:json()) -> code | axiom | unused.
body(#{what := <<"expr:axiom">>}) -> axiom;
body(#{what := <<"expr:exception">>, msg := <<"UNUSED">>}) -> unused;
body(_) -> code.

-spec mentions(coq2beam_json:json(), Found) ->
    Found when Found :: [{global | constructor, binary()}].
mentions(#{what := <<"expr:global">>, name := Name}, Later) ->
    [{global, Name} | Later];
mentions(#{what := <<"expr:constructor">>, name := Name, args := Arguments}, Later) ->
    [{constructor, Name} | mentions(Arguments, Later)];
mentions(#{what := <<"pat:constructor">>, name := Name}, Later) ->
    [{constructor, Name} | Later];
mentions(#{} = Node, Later) ->
    mentions(maps:values(Node), Later);
mentions(Nodes, Later) when is_list(Nodes) ->
    lists:foldr(fun mentions/2, Later, Nodes);
mentions(_, Later) ->
    Later.

-spec type(coq2beam_json:object()) -> type().
type(#{what := <<"type:glob">>, name := Name, args := Arguments}) ->
    {glob, text(Name), lists:map(fun type/1, Arguments)};
type(#{what := <<"type:arrow">>, left := Left, right := Right}) -> {arrow, type(Left), type(Right)};
type(#{what := <<"type:var">>, name := Name}) -> {var, text(Name)};
type(#{what := <<"type:varidx">>, name := Number}) -> {var, binary_to_integer(Number)};
type(#{what := <<"type:dummy">>}) -> dummy;
type(#{what := <<"type:unknown">>}) -> unknown;
type(#{what := <<"type:axiom">>}) -> axiom.

-spec text(binary()) -> string().
text(Bytes) -> coq2beam_os:text(Bytes).
