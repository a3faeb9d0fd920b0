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
        {#{declarations := Groups} = Module, _} <- [value(coq2beam_os:read(File))],
        Group <- Groups,
        Node <- maps:get(fixlist, Group, [Group])
    ].

%% A declaration's own name, then its constructors'.
-spec names(declaration()) -> [string(), ...].
names(#{name := Name, constructors := Constructors}) -> [Name | [Tag || {Tag, _} <- Constructors]].

%% The name by which other files would mention a declaration that has no directive.
-spec qualified(declaration()) -> string().
qualified(#{file := File, name := Name}) -> qualified(File, Name).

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

reach([#{file := File, name := Name} | Rest], Index, Seen) when is_map_key({File, Name}, Seen) ->
    reach(Rest, Index, Seen);
reach([#{file := File, name := Name, mentions := Mentions} = Term | Rest], Index, Seen) ->
    Next = [D || is_ordinary(Term), {global, G} <- Mentions, D <- resolve({term, G}, Term, Index)],
    reach(Next ++ Rest, Index, Seen#{{File, Name} => Term});
reach([], _, Seen) ->
    Seen.

%% From JSON to declarations.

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

body(#{what := <<"expr:axiom">>}) -> axiom;
body(#{what := <<"expr:exception">>, msg := <<"UNUSED">>}) -> unused;
body(_) -> code.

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

type(#{what := <<"type:glob">>, name := Name, args := Arguments}) ->
    {glob, text(Name), lists:map(fun type/1, Arguments)};
type(#{what := <<"type:arrow">>, left := Left, right := Right}) -> {arrow, type(Left), type(Right)};
type(#{what := <<"type:var">>, name := Name}) -> {var, text(Name)};
type(#{what := <<"type:varidx">>, name := Number}) -> {var, binary_to_integer(Number)};
type(#{what := <<"type:dummy">>}) -> dummy;
type(#{what := <<"type:unknown">>}) -> unknown;
type(#{what := <<"type:axiom">>}) -> axiom.

text(Bytes) -> coq2beam_os:text(Bytes).

%% Coq's dialect of JSON, straight from Coq and so trusted: commas mean nothing, and the only escape
%% is the doubled quote. Numbers and booleans stay text.

-define(IS_GAP(C), (C =< $\s orelse C =:= $, orelse C =:= $:)).

value(<<C, Rest/binary>>) when ?IS_GAP(C) -> value(Rest);
value(<<${, Rest/binary>>) -> object(Rest, []);
value(<<$[, Rest/binary>>) -> array(Rest, []);
value(<<$", Rest/binary>>) -> string(Rest, Rest, 0);
value(Bytes) -> word(Bytes, <<>>).

object(<<C, Rest/binary>>, Members) when ?IS_GAP(C) ->
    object(Rest, Members);
object(<<$}, Rest/binary>>, Members) ->
    {maps:from_list(Members), Rest};
object(<<$", Bytes/binary>>, Members) ->
    {Key, AfterKey} = string(Bytes, Bytes, 0),
    {Value, Rest} = value(AfterKey),
    object(Rest, [{binary_to_atom(Key), Value} | Members]).

array(<<C, Rest/binary>>, Items) when ?IS_GAP(C) ->
    array(Rest, Items);
array(<<$], Rest/binary>>, Items) ->
    {lists:reverse(Items), Rest};
array(Bytes, Items) ->
    {Item, Rest} = value(Bytes),
    array(Rest, [Item | Items]).

string(<<$", $", Bytes/binary>>, Start, Length) ->
    {Tail, Rest} = string(Bytes, Bytes, 0),
    {<<Start:Length/binary, $", Tail/binary>>, Rest};
string(<<$", Rest/binary>>, Start, Length) ->
    {binary_part(Start, 0, Length), Rest};
string(<<_, Rest/binary>>, Start, Length) ->
    string(Rest, Start, Length + 1).

word(<<C, _/binary>> = Rest, Word) when ?IS_GAP(C) -> {Word, Rest};
word(<<C, Rest/binary>>, Word) -> word(Rest, <<Word/binary, C>>).
