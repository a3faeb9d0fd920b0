%% Replaces the extraction directives of a library, so that none is for another language and no two
%% have one text.
%%
%% Coq can neither list directives nor forget them, but a later directive replaces an earlier one. So
%% this probes for the names that have a directive, and gives each a new one whose text is a mark that
%% the translator understands. N is a number that no other mark has:
%%
%%     #N:TEXT    for a directive that is kept, or the Erlang library's in place of a foreign one;
%%     #N>COPY    for a constant whose body has been copied to one that has no directive;
%%     #N=NAME    for anything else: Coq's own definition, under its own name.
-module(coq2beam_override).
-export([libraries/2, undo/2]).
-export_type([change/0]).

-import(coq2beam_coqtop, [ask/2, quote/1, tell/2]).

-type session() :: coq2beam_extract:session().
-type declaration() :: coq2beam_dump:declaration().

%% `marks` has the Coq name behind each new text. `wanted` must be extracted along with the roots.
%% `overridden` is the text that was for another language.
-type change() :: #{
    name := string(), marks := [{string(), string()}], wanted := [string()], overridden => string()
}.

%% For each name, a declaration that has the text of its directive.
-type directives() :: #{string() => declaration()}.

-spec libraries(session(), [string()]) -> [change()].
libraries(#{coq := Coq} = Session, Libraries) ->
    Constants = [
        Constant
     || Constant <- coq2beam_query:directed_constants(Coq, Libraries),
        lists:member(element(1, coq2beam_extract:within(Session, Constant)), Libraries)
    ],
    Now = directives(Session, [], Constants, coq2beam_query:inductives(Coq, Libraries)),
    Foreign = maps:filter(fun(Name, Old) -> is_foreign(Session, Name, Old) end, Now),
    Ours = ours(Session, Foreign),
    [
        case {Foreign, Ours} of
            {#{Name := _}, #{Name := Our}} -> (keep(Session, Name, Our))#{overridden => text(Old)};
            {#{Name := _}, _} -> override(Session, Name, Old);
            _ -> keep(Session, Name, Old)
        end
     || {Name, #{directive := Directive} = Old} <- lists:sort(maps:to_list(Now)),
        Directive =/= builtin
    ].

%% A plain word on an alias or an abstract type may be OCaml's `int` or Erlang's `pid`.
-spec is_foreign(session(), string(), declaration()) -> boolean().
is_foreign(#{coq := Coq}, Name, #{directive := literal}) -> coq2beam_query:has_body(Coq, Name);
is_foreign(_, _, #{kind := alias, directive := none}) -> true;
is_foreign(Session, _, Declaration) -> coq2beam_foreign:is_foreign(Session, Declaration).

-spec text(declaration()) -> string().
text(#{kind := inductive, name := Name, tags := Tags}) ->
    lists:flatten([quote(Name), " ", bracketed(Tags)]);
text(#{name := Name}) ->
    lists:flatten(quote(Name)).

-spec bracketed([string()]) -> unicode:chardata().
bracketed(Tags) -> ["[", lists:join(" ", [quote(Tag) || Tag <- Tags]), "]"].

%% The Erlang library's directives for these names. Making an alias of a library replays its own.
-spec ours(session(), directives()) -> directives().
ours(#{libraries := Libraries} = Session, Foreign) ->
    Replays = [Library || "Erlang." ++ _ = Library <- Libraries],
    Names = [Name || Replays =/= [], Name <- maps:keys(Foreign)],
    IsType = fun(Name) -> maps:get(kind, maps:get(Name, Foreign)) =:= inductive end,
    {Types, Constants} = lists:partition(IsType, Names),
    IsNew = fun(Name, New) -> text(New) =/= text(maps:get(Name, Foreign)) end,
    maps:filter(IsNew, directives(Session, Replays, Constants, Types)).

%% Those of these names that would have a directive after replaying some libraries.
-spec directives(session(), [string()], [string()], [string()]) -> directives().
directives(_, _, [], []) ->
    #{};
directives(#{coq := Coq} = Session, Replays, Constants, Types) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = [
            tell(Coq, ["Module Replay_", integer_to_list(Number), " := ", Library])
         || {Number, Library} <- lists:enumerate(Replays)
        ],
        _ = [tell(Coq, ["Extraction NoInline " | lists:join(" ", Constants)]) || Constants =/= []],
        {Heads, Dump} = probe(Session, Constants ++ Types),
        Space = fun(#{kind := Kind, spelled := Spelled}) -> {Kind =:= inductive, Spelled} end,
        BySpelling = maps:groups_from_list(Space, Dump),
        Own = maps:from_list([
            {{Key, Name}, true}
         || #{key := Key, directive := none} = Declaration <- Dump,
            Name <- coq2beam_extract:names(Session, Declaration)
        ]),
        maps:from_list([
            {Name, Declaration}
         || {Name, Head} <- maps:to_list(Heads),
            Candidates <- [maps:get({lists:member(Name, Types), Head}, BySpelling, [])],
            %% A directive's text may be the very name that it replaces, as `List.map` often is.
            not is_map_key({Head, Name}, Own) orelse
                lists:any(fun(#{directive := Directive}) -> Directive =:= other end, Candidates),
            Declaration <- choose(Session, Name, Candidates)
        ])
    end).

-spec probe(session(), [string()]) -> {#{string() => string()}, [declaration()]}.
probe(Session, Names) ->
    Probes = [coq2beam_extract:probe(Session, Name) || Name <- Names],
    {_, Dump} = coq2beam_extract:dump(Session, [Probe || {_, Probe} <- Probes]),
    {coq2beam_extract:spellings(Probes, Dump), Dump}.

%% Which of the declarations that have its text is Name's. Among types, the tags tell.
-spec choose(session(), string(), [declaration()]) -> [declaration()].
choose(#{coq := Coq} = Session, Name, [#{kind := inductive}, _ | _] = Candidates) ->
    Constructors = coq2beam_query:constructors(Coq, Name),
    Spellings = fun(#{constructors := Own}) -> [Spelled || {Spelled, _} <- Own] end,
    Different = lists:uniq(Spellings, Candidates),
    case [Type || Type <- Different, length(Spellings(Type)) =:= length(Constructors)] of
        [Only] ->
            [Only];
        Several ->
            {Heads, _} = probe(Session, [Name | Constructors]),
            [T || T <- Several, Spellings(T) =:= [maps:get(C, Heads, none) || C <- Constructors]]
    end;
choose(#{coq := Coq}, Name, [_, _ | _] = Candidates) ->
    IsTerm = element(1, lists:last(coq2beam_query:signature(Coq, Name))) =/= type,
    Fitting = [D || #{kind := Kind} = D <- Candidates, (Kind =:= term) =:= IsTerm],
    lists:sublist([D || #{directive := literal} = D <- Fitting] ++ Fitting, 1);
choose(_, _, Candidates) ->
    Candidates.

-spec keep(session(), string(), declaration()) -> change().
keep(Session, Name, #{directive := builtin, name := Text, tags := Tags} = Declaration) ->
    (direct(Session, Name, Declaration, [Text | Tags]))#{marks := []};
keep(Session, Name, #{name := Text, tags := Tags} = Declaration) ->
    direct(Session, Name, Declaration, [mark(":", Part) || Part <- [Text | Tags]]).

%% Coq drops from the dump what only the body of a constant with a directive needs, and the whole
%% body of a fixpoint. A copy keeps both. A primitive projection needs neither, and its copy would only
%% call it.
-spec override(session(), string(), declaration()) -> change().
override(Session, Name, #{kind := inductive} = Type) ->
    (undo(Session, Name))#{overridden => text(Type)};
override(#{coq := Coq} = Session, Name, #{kind := Kind} = Constant) ->
    Copies = [copy(Coq, Name) || coq2beam_query:has_body(Coq, Name), not projects(Coq, Name)],
    Change =
        case {Constant, Copies} of
            {#{kind := term}, [{_, Key}]} -> direct(Session, Name, Constant, [mark(">", Key)]);
            {#{kind := alias, directive := none}, _} -> keep(Session, Name, Constant);
            _ -> direct(Session, Name, Constant, [own(Session, Name)])
        end,
    %% The other language may have done without an argument that Coq's definition needs.
    _ = [tell(Coq, ["Extraction Implicit ", Name, " []"]) || Kind =:= term, Copies =/= []],
    Change#{wanted := [Copy || {Copy, _} <- Copies], overridden => text(Constant)}.

%% Gives an inductive type the terms that it has without a directive, but never unboxes it.
-spec undo(session(), string()) -> change().
undo(#{coq := Coq} = Session, Type) ->
    Names = [Type | coq2beam_query:constructors(Coq, Type)],
    direct(Session, Type, #{kind => inductive}, [own(Session, Name) || Name <- Names]).

-spec projects(coq2beam_coqtop:coq(), string()) -> boolean().
projects(Coq, Constant) ->
    Body = ["let b := eval cbv delta [", Constant, "] in @", Constant],
    element(1, ask(Coq, ["Check ltac:(", Body, " in coq2beam_projects b; exact I)"])) =:= ok.

-spec copy(coq2beam_coqtop:coq(), string()) -> {string(), string()}.
copy(Coq, Constant) ->
    _ = ask(Coq, ["Transparent ", Constant]),
    coq2beam_roots:wrap(Coq, "Copy", Constant, ["Eval cbv delta [", Constant, "] in @", Constant]).

-spec own(session(), string()) -> string().
own(Session, Name) ->
    mark("=", coq2beam_names:join(element(2, coq2beam_extract:within(Session, Name)))).

-spec mark(string(), string()) -> string().
mark(Sign, Text) -> "#" ++ integer_to_list(erlang:unique_integer([positive])) ++ Sign ++ Text.

%% The texts are those of the name, then those of its constructors.
-spec direct(session(), string(), #{kind := atom(), atom() => term()}, [string(), ...]) -> change().
direct(#{coq := Coq}, Name, #{kind := inductive}, [Text | Tags] = Texts) ->
    _ = tell(Coq, ["Extract Inductive ", Name, " => ", quote(Text), " ", bracketed(Tags)]),
    #{name => Name, marks => [{Mark, Name} || Mark <- Texts], wanted => []};
direct(#{coq := Coq}, Name, _, [Text]) ->
    Directive = fun(Count) ->
        ["Extract Constant ", Name, lists:duplicate(Count, " \"'a\""), " => ", quote(Text)]
    end,
    %% A type needs a variable for each of its parameters that is a type, and Coq says how many.
    {Verdict, Output} = ask(Coq, Directive(0)),
    Counts = [list_to_integer(Count) || [Count] <- coq2beam_os:find("needs\\s+(\\d+)", Output)],
    _ = [tell(Coq, Directive(lists:sum(Counts))) || Verdict =:= error],
    #{name => Name, marks => [{Text, Name}], wanted => []}.
