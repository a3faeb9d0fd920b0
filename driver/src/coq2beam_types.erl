%% Asks Coq what the dumps do not say about their inductive types: which are coinductive, which are
%% unboxed, which are copies of one type, and what a record's fields are called.
-module(coq2beam_types).
-export([identify/3, probes/2, describe/3, groups/1, forms/3]).
-export_type([types/0, facts/0, group/0]).

-import(coq2beam_names, [last/1]).

-type session() :: coq2beam_extract:session().
-type declaration() :: coq2beam_dump:declaration().
-type inductive() :: coq2beam_query:inductive().

%% Each inductive type of the dumps but the builtin ones, with Coq's account of it if it has a name.
-type types() :: [{declaration(), inductive() | unknown}].

%% `original` is the same for all copies of a type: its Coq name, or a path into a sealed module.
-type facts() :: #{
    declaration := declaration(),
    name => string(),
    coinductive := boolean(),
    boxed := boolean(),
    fields := [string()],
    original => string() | {hidden, [string()]}
}.

%% The copies of one type.
-type group() :: {Original :: string() | {hidden, [string()]}, [facts()]}.

%% Known has the Coq names that probes and marks show behind a spelling.
-spec identify(session(), [declaration()], Known :: [{string(), string()}]) -> types().
identify(#{coq := Coq} = Session, Dump, Known) ->
    Identify = fun(#{constructors := Dumped} = Declaration) ->
        Types = [coq2beam_query:inductive(Coq, N) || N <- candidates(Session, Declaration, Known)],
        case [Type || #{constructors := Own} = Type <- Types, length(Own) =:= length(Dumped)] of
            [Type] -> Type;
            _ -> unknown
        end
    end,
    [{D, Identify(D)} || #{kind := inductive, directive := Kind} = D <- Dump, Kind =/= builtin].

%% A directive's text is no evidence, so a type that has one may be any of its library's.
-spec candidates(session(), declaration(), [{string(), string()}]) -> [string()].
candidates(#{coq := Coq} = Session, #{file := File, tags := Tags} = Type, Known) ->
    Libraries = coq2beam_extract:libraries(Session, File),
    Shown = [
        Name
     || {Spelling, Name} <- Known,
        Spelling =:= maps:get(key, Type) orelse Spelling =:= maps:get(spelled, Type),
        lists:member(element(1, coq2beam_extract:within(Session, Name)), Libraries)
    ],
    Named = [
        Name
     || Shown =:= [],
        Name <- coq2beam_extract:namesakes(Session, "Inductive", Type),
        [last(C) || C <- coq2beam_query:constructors(Coq, Name)] =:= [last(Tag) || Tag <- Tags]
    ],
    case Shown ++ Named =:= [] andalso not is_in_module(Type) of
        true -> coq2beam_query:inductives(Coq, Libraries);
        false -> lists:usort(Shown ++ Named)
    end.

-spec is_in_module(declaration()) -> boolean().
is_in_module(#{directive := Directive, name := Name}) ->
    Directive =:= none andalso lists:member($., Name).

%% The names that probes must be extracted for, to identify the rest. A type that is in a module and
%% that Coq does not know is in a sealed one.
-spec probes(session(), types()) -> [string()].
probes(#{coq := Coq} = Session, Types) ->
    Libraries = [
        Library
     || {#{file := File} = Type, unknown} <- Types,
        not is_in_module(Type) orelse coq2beam_extract:namesakes(Session, "Inductive", Type) =/= [],
        Library <- coq2beam_extract:libraries(Session, File)
    ],
    coq2beam_query:inductives(Coq, lists:usort(Libraries)).

%% Wanted is what the dumps were extracted for.
-spec describe(session(), types(), Wanted :: [string()]) -> [facts()].
describe(Session, Types, Wanted) ->
    Modules = lists:usort([M || {_, #{} = Type} <- Types, M <- modules(Session, Type)]),
    Sealed = [M || M <- Modules, coq2beam_query:is_sealed(maps:get(coq, Session), M)],
    IsOpen = fun({_, Type}) -> Type =/= unknown andalso Sealed -- modules(Session, Type) =:= Sealed end,
    {Open, Hidden} = lists:partition(IsOpen, Types),
    [open(Session, Declaration, Type) || {Declaration, Type} <- Open] ++
        [
            hidden(Session, Type, Survey)
         || Hidden =/= [], Survey <- [coq2beam_sealed:survey(Session, Wanted)], Type <- Hidden
        ].

%% The modules that a type and its original are in.
-spec modules(session(), inductive()) -> [string()].
modules(Session, #{name := Name, original := Original}) ->
    [
        coq2beam_names:join([Library | lists:sublist(Path, Length)])
     || {Library, Path} <- [coq2beam_extract:within(Session, N) || N <- [Name, Original]],
        Length <- lists:seq(1, length(Path) - 1)
    ].

-spec open(session(), declaration(), inductive()) -> facts().
open(#{coq := Coq} = Session, Declaration, #{name := Name, coinductive := Coinductive} = Type) ->
    Boxed = not may_be_unboxed(Declaration) orelse is_built(Session, Type),
    #{
        declaration => Declaration,
        name => Name,
        coinductive => Coinductive,
        boxed => Boxed,
        fields => [Field || Boxed, Field <- kept_fields(Coq, Type, Declaration)],
        original => maps:get(original, Type)
    }.

%% Whether its constructor survives extraction.
-spec is_built(session(), inductive()) -> boolean().
is_built(#{coq := Coq} = Session, #{constructors := [Constructor]}) ->
    {_, Probe} = coq2beam_extract:probe(Session, Constructor),
    coq2beam_os:find("(expr:constructor)", coq2beam_coqtop:tell(Coq, ["Extraction ", Probe])) =/= [].

-spec may_be_unboxed(declaration()) -> boolean().
may_be_unboxed(#{constructors := [{_, [_]}], used := false, directive := none}) -> true;
may_be_unboxed(_) -> false.

-spec hidden(session(), {declaration(), inductive() | unknown}, coq2beam_sealed:survey()) -> facts().
hidden(#{coq := Coq} = Session, {#{file := File, name := Own} = Declaration, Type}, Survey) ->
    Names = fun([Base | Path]) ->
        Stub = Declaration#{file := Base, name := coq2beam_names:join(Path), directive := none},
        coq2beam_extract:namesakes(Session, "Inductive", Stub)
    end,
    Start =
        case Type of
            #{name := Name} -> element(2, coq2beam_extract:within(Session, Name));
            unknown -> coq2beam_names:parts(Own)
        end,
    IsVisible = fun(Path) -> length(Path) > 1 andalso Names(Path) =/= [] end,
    Found = coq2beam_sealed:type([coq2beam_names:raise(File) | Start], Survey, IsVisible),
    Original = [
        case Names(Path) of
            [Visible] -> maps:get(original, coq2beam_query:inductive(Coq, Visible));
            _ -> {hidden, Path}
        end
     || #{original := Path} <- [Found]
    ],
    Facts =
        case Type of
            unknown ->
                Boxed = not (may_be_unboxed(Declaration) andalso maps:get(unboxed, Found, true)),
                #{declaration => Declaration, fields => [], boxed => Boxed, coinductive => maps:get(coinductive, Found)};
            _ ->
                maps:remove(original, open(Session, Declaration, Type))
        end,
    maps:merge(Facts, maps:from_list([{original, O} || O <- Original])).

%% The fields are the constructor's last arguments. None is named if the count is still off, as when
%% Extraction Implicit has removed one.
-spec kept_fields(coq2beam_coqtop:coq(), inductive(), declaration()) -> [string()].
kept_fields(_, #{fields := Fields}, #{constructors := [{_, Kept}]}) when
    length(Fields) =:= length(Kept)
->
    Fields;
kept_fields(Coq, #{fields := Fields, constructors := [Name]}, #{constructors := [{_, Kept}]}) ->
    Arguments = lists:droplast(coq2beam_query:signature(Coq, Name)),
    Kinds = lists:nthtail(max(0, length(Arguments) - length(Fields)), Arguments),
    Values = [F || length(Kinds) =:= length(Fields), {F, {value, _}} <- lists:zip(Fields, Kinds)],
    [Field || length(Values) =:= length(Kept), Field <- Values];
kept_fields(_, _, _) ->
    [].

%% The types that have copies, or that are copies of one that is not among them.
-spec groups([facts()]) -> [group()].
groups(Facts) ->
    Groups = maps:groups_from_list(
        fun(#{original := Original}) -> Original end, [F || #{original := _} = F <- Facts]
    ),
    [
        Group
     || {Original, Members} = Group <- lists:sort(maps:to_list(Groups)),
        length(Members) > 1 orelse
            (is_list(Original) andalso maps:get(name, hd(Members), none) =/= Original)
    ].

%% The forms of the translator's side file. Copies that the user has given different tags keep
%% them, unless the translator sees their values meet.
-spec forms([facts()], [group()], Known :: [{string(), string()}]) -> [[string(), ...]].
forms(Facts, Groups, Known) ->
    Key = fun(#{declaration := #{key := Key}}) -> Key end,
    Builtin = fun(Original) -> lists:usort([T || {"%" ++ _ = T, N} <- Known, N =:= Original]) end,
    IsAgreed = fun({Original, Members}) ->
        Chosen = [Tags || #{declaration := #{directive := D, tags := Tags}} <- Members, D =/= none, D =/= undone],
        length(lists:usort(Chosen) ++ Builtin(Original)) =< 1
    end,
    {Agreed, Disputed} = lists:partition(IsAgreed, Groups),
    Same = [
        Builtin(Original) ++ lists:map(Key, Firsts ++ Others)
     || {Original, Members} <- Agreed,
        {Firsts, Others} <- [lists:partition(fun(M) -> maps:get(name, M, none) =:= Original end, Members)]
    ],
    IsComplete = Disputed =:= [] andalso lists:all(fun(F) -> is_map_key(original, F) end, Facts),
    [["lazy", Key(F)] || #{coinductive := true} = F <- Facts] ++
        [["boxed", Key(F)] || #{boxed := true, declaration := D} = F <- Facts, may_be_unboxed(D)] ++
        [["fields", Key(F) | Fields] || #{fields := [_ | _] = Fields} = F <- Facts] ++
        [["same" | Keys] || [_, _ | _] = Keys <- Same] ++
        [["distinct", "*"] || IsComplete].
