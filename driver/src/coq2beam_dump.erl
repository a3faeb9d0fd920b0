%% What per-file dumps declare, as `miniml2core --emit=declarations` describes it, and how the
%% translator has laid out their types, as its `--layouts` does.
%%
%% A declaration is known by its `key`, which is what types and mentions hold:
%%
%%     #{type := {glob, Key, _}} = Term = term(Dumped, Index),
%%     [Type | _] = resolve({type, Key}, Term, Index),
%%     {Native, Forms} = layout(Type, Program)
%%
%% The last step needs a Program that coq2beam_program:translate/5 has translated. Forms has the
%% Erlang term of each constructor. Native is "" unless the values are the VM's own, and then names
%% their type in the prelude: "%nat", "%string", "%int63". Both see through copies of a type.
-module(coq2beam_dump).
-export([read/2, files/1, layouts_file/1, layout/2, qualified/1, is_ordinary/1]).
-export([index/1, term/2, resolve/3, reachable/2]).
-export_type([declaration/0, type/0, form/0, index/0]).

-type type() ::
    {glob, Key :: string(), [type()]}
    | {arrow, type(), type()}
    | {var, pos_integer()}
    | dummy
    | unknown
    | axiom.

%% `unboxed` is the only field, as it is. `present` is the Some of the Elixir style.
-type form() :: {tag, atom()} | {struct, module(), [atom()]} | tuple | nil | cons | unboxed | present.

%% `name` is Coq's name within the file, or else the text of the directive; `tags` are the same for
%% the constructors. `directive` says whom that text is for; `undone` and `copy` are coq2beam's own
%% marks. `spelled` is the name as the dump has it, and `head` the first name that a body has.
%% `mentioned` says how files other than its own spell it. `type` is a term's type or an alias's
%% body. `used` tells that some term builds or matches the first constructor, and `letrec` that
%% a term has a local recursion.
-type declaration() :: #{
    kind := term | alias | inductive,
    file := string(),
    key := string(),
    spelled := string(),
    name := string(),
    directive := none | builtin | erlang | literal | other | undone | copy,
    mentioned := qualified | bare | locally,
    parameters := [pos_integer()],
    constructors := [{Spelled :: string(), [type()]}],
    tags := [string()],
    used := boolean(),
    type := type(),
    body := code | axiom | unused,
    head => string(),
    letrec => true,
    mentions := [mention()]
}.

-type mention() ::
    {global | constructor, Key :: string()}
    | {missing, File :: string(), Name :: string()}
    | {missing, Text :: string()}.

-opaque index() :: #{{term | type, string()} => [declaration()]}.

-spec files(file:filename()) -> [file:filename()].
files(Dir) -> filelib:wildcard("*.json", Dir).

-spec read(coq2beam_os:command(), file:filename()) -> [declaration()].
read(Translator, Dir) ->
    {Status, Output} = coq2beam_os:run(Translator, ["--emit=declarations" | files(Dir)], Dir),
    Status =:= 0 orelse coq2beam_os:fail("the translator cannot read Coq's dump:~n~ts", [Output]),
    Blank = #{
        parameters => [], constructors => [], tags => [], used => false,
        type => unknown, body => code, mentions => []
    },
    [maps:merge(Blank, Declaration) || Declaration <- terms(Output)].

%% There is one on each line. This is several times faster than file:consult/1.
-spec terms(string()) -> [term()].
terms(Text) ->
    [
        Term
     || Line <- string:tokens(Text, "\n"),
        {ok, Tokens, _} <- [erl_scan:string(Line)],
        {ok, Term} <- [erl_parse:parse_term(Tokens)]
    ].

-spec layouts_file(file:filename()) -> file:filename().
layouts_file(Dir) -> filename:join(Dir, "layouts").

-spec layout(declaration(), coq2beam_program:program()) -> {Native :: string(), [form()]}.
layout(#{key := Key}, #{dir := Dir}) ->
    Layouts = terms(binary_to_list(coq2beam_os:read(layouts_file(Dir)))),
    {Key, Native, Forms} = lists:keyfind(Key, 1, Layouts),
    {Native, lists:map(fun form/1, Forms)}.

-spec form({tag, string()} | {struct, string(), [string()]} | form()) -> form().
form({struct, Name, Keys}) -> {struct, list_to_atom(Name), lists:map(fun list_to_atom/1, Keys)};
form({tag, Tag}) -> {tag, list_to_atom(Tag)};
form(Form) -> Form.

%% A name for messages.
-spec qualified(declaration()) -> string().
qualified(#{file := File, name := Name} = Declaration) ->
    coq2beam_names:join([File || is_ordinary(Declaration)] ++ [Name]).

%% Whether it has Coq's own name and definition.
-spec is_ordinary(declaration()) -> boolean().
is_ordinary(#{directive := Directive}) -> Directive =:= none orelse Directive =:= undone.

-spec index([declaration()]) -> index().
index(Declarations) ->
    Key = fun
        (#{kind := term, key := Key}) -> {term, Key};
        (#{key := Key}) -> {type, Key}
    end,
    maps:groups_from_list(Key, Declarations).

-spec term(string(), index()) -> declaration().
term(Key, Index) -> hd(maps:get({term, Key}, Index)).

%% The declarations that have this key: several only for a builtin, and none for a builtin that
%% no dump declares.
-spec resolve({term | type, string()}, From :: declaration(), index()) -> [declaration()].
resolve(Key, _, Index) -> maps:get(Key, Index, []).

%% The terms that running one may run. The Coq body of a foreign call does not count.
-spec reachable([declaration()], index()) -> [declaration()].
reachable(Roots, Index) -> maps:values(reach(Roots, Index, #{})).

-spec reach([declaration()], index(), Seen) -> Seen when Seen :: #{string() => declaration()}.
reach([#{key := Key} | Rest], Index, Seen) when is_map_key(Key, Seen) ->
    reach(Rest, Index, Seen);
reach([#{key := Key} = Term | Rest], Index, Seen) ->
    Next = [Callee || Name <- callees(Term), Callee <- resolve({term, Name}, Term, Index)],
    reach(Next ++ Rest, Index, Seen#{Key => Term});
reach([], _, Seen) ->
    Seen.

-spec callees(declaration()) -> [string()].
callees(#{directive := copy, name := Copy}) -> [Copy];
callees(#{mentions := Mentions} = Term) -> [Key || is_ordinary(Term), {global, Key} <- Mentions].
