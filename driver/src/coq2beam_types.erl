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
    record => boolean(),
    fields := [string()],
    original => string() | {hidden, [string()]}
}.

%% The copies of one type.
-type group() :: {Original :: string() | {hidden, [string()]}, [facts()]}.

%% Known has the Coq names that probes and marks show behind a spelling.
-spec identify(session(), [declaration()], Known :: [{string(), string()}]) -> types().
identify(Session, Dump, Known) ->
    Identify = fun(#{constructors := Dumped} = Declaration) ->
        Types = candidates(Session, Declaration, Known),
        case [Type || #{constructors := Own} = Type <- Types, length(Own) =:= length(Dumped)] of
            [Type] -> Type;
            _ -> unknown
        end
    end,
    [{D, Identify(D)} || #{kind := inductive, directive := Kind} = D <- Dump, Kind =/= builtin].

%% A directive's text is no evidence, so a type that has one may be any of its library's.
-spec candidates(session(), declaration(), [{string(), string()}]) -> [inductive()].
candidates(#{coq := Coq} = Session, #{file := File, tags := Tags} = Type, Known) ->
    Libraries = coq2beam_extract:libraries(Session, File),
    Shown = [
        Name
     || {Spelling, Name} <- Known,
        Spelling =:= maps:get(key, Type) orelse Spelling =:= maps:get(spelled, Type),
        lists:member(element(1, coq2beam_extract:within(Session, Name)), Libraries)
    ],
    Describe = fun(Names) -> [coq2beam_query:inductive(Coq, N) || N <- lists:usort(Names)] end,
    Named = [
        Namesake
     || Shown =:= [],
        Namesake <- Describe(coq2beam_extract:namesakes(Session, "Inductive", Type)),
        [last(C) || C <- maps:get(constructors, Namesake)] =:= [last(Tag) || Tag <- Tags]
    ],
    case Shown ++ Named =:= [] andalso not is_in_module(Type) of
        true -> Describe(coq2beam_query:inductives(Coq, Libraries));
        false -> Describe(Shown) ++ Named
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
    IsOpen = fun({_, Type}) ->
        Type =/= unknown andalso Sealed -- modules(Session, Type) =:= Sealed
    end,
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
    #{
        declaration => Declaration,
        name => Name,
        coinductive => Coinductive,
        boxed => not may_be_unboxed(Declaration) orelse is_boxed(Session, Declaration, Type),
        record => maps:get(record, Type),
        fields => kept_fields(Coq, Type, Declaration),
        original => maps:get(original, Type)
    }.

%% Extraction unboxes an inductive type that stands alone and has one informative field. Only it
%% knows of a directive that has the type's own names, or of Extraction Implicit, but it is slow to
%% answer. The translator sees for itself that a type is recursive.
-spec is_boxed(session(), declaration(), inductive()) -> boolean().
is_boxed(_, _, #{coinductive := Coinductive, mutual := Mutual}) when Coinductive; Mutual ->
    true;
is_boxed(#{coq := Coq} = Session, Declaration, #{constructors := [Constructor]} = Type) ->
    IsUndirected = maps:get(mentioned, Declaration) =:= qualified orelse is_in_module(Declaration),
    not (IsUndirected andalso length(value_fields(Coq, Type)) =:= 1) andalso
        begin
            {_, Probe} = coq2beam_extract:probe(Session, Constructor),
            Json = coq2beam_coqtop:tell(Coq, ["Extraction ", Probe]),
            string:find(Json, "expr:constructor") =/= nomatch
        end.

-spec may_be_unboxed(declaration()) -> boolean().
may_be_unboxed(#{constructors := [{_, [_]}], used := false, directive := none}) -> true;
may_be_unboxed(_) -> false.

-spec hidden(session(), {declaration(), inductive() | unknown}, coq2beam_sealed:survey()) ->
    facts().
hidden(#{coq := Coq} = Session, {#{file := File, name := Own} = Declaration, Type}, Survey) ->
    Names = fun([Base | Path]) ->
        Stub = Declaration#{file := Base, name := coq2beam_names:join(Path), directive := none},
        [Name || Path =/= [], Name <- coq2beam_extract:namesakes(Session, "Inductive", Stub)]
    end,
    Ask = fun(Path) ->
        IsVisible = fun(Other) -> Names(Other) =/= [] end,
        coq2beam_sealed:type([coq2beam_names:raise(File) | Path], Survey, IsVisible)
    end,
    {Found, Facts} =
        case Type of
            unknown ->
                #{coinductive := Coinductive} = Seen = Ask(coq2beam_names:parts(Own)),
                Boxed = not (may_be_unboxed(Declaration) andalso maps:get(unboxed, Seen, true)),
                {Seen, #{
                    declaration => Declaration,
                    coinductive => Coinductive,
                    boxed => Boxed,
                    record => is_map_key(fields, Seen),
                    fields => maps:get(fields, Seen, [])
                }};
            #{name := Name} ->
                {_, Path} = coq2beam_extract:within(Session, Name),
                {Ask(Path), maps:remove(original, open(Session, Declaration, Type))}
        end,
    case [{Original, Names(Original)} || #{original := Original} <- [Found]] of
        [{_, [Visible]}] -> Facts#{original => coq2beam_query:original(Coq, Visible)};
        [{Hidden, _}] -> Facts#{original => {hidden, Hidden}};
        [] -> Facts
    end.

-spec kept_fields(coq2beam_coqtop:coq(), inductive(), declaration()) -> [string()].
kept_fields(_, #{fields := Fields}, #{constructors := [{_, Kept}]}) when
    length(Fields) =:= length(Kept)
->
    Fields;
kept_fields(Coq, Type, #{constructors := [{_, Kept}]}) ->
    Values = value_fields(Coq, Type),
    case length(Values) =:= length(Kept) of
        true ->
            Values;
        false ->
            Extracted = extracted_fields(Coq, Type),
            [Field || length(Extracted) =:= length(Kept), Field <- Extracted]
    end;
kept_fields(_, _, _) ->
    [].

%% Only extraction knows which fields Extraction Implicit has removed. It is slow to answer.
-spec extracted_fields(coq2beam_coqtop:coq(), inductive()) -> [string()].
extracted_fields(Coq, #{fields := [_ | _] = Fields, constructors := [Name]}) ->
    Count = length(coq2beam_query:signature(Coq, Name)) - 1,
    Binders = ["a" ++ integer_to_list(N) ++ "_" || N <- lists:seq(1, Count)],
    Arguments = lists:join(" ", Binders),
    Probe = "probe_" ++ integer_to_list(erlang:unique_integer([positive])),
    Definition = ["Definition ", Probe, " ", Arguments, " := @", Name, " ", Arguments],
    _ = coq2beam_coqtop:ask(Coq, Definition),
    {Status, Json} = coq2beam_coqtop:ask(Coq, ["Extraction ", Probe]),
    Built = lists:last(string:split(Json, "expr:constructor")),
    Last = lists:nthtail(max(0, Count - length(Fields)), Binders),
    [
        Field
     || Status =:= ok andalso Count >= length(Fields),
        {Field, Binder} <- lists:zip(Fields, Last),
        string:find(Built, [$", Binder, $"]) =/= nomatch
    ];
extracted_fields(_, _) ->
    [].

%% The fields are the constructor's last arguments.
-spec value_fields(coq2beam_coqtop:coq(), inductive()) -> [string()].
value_fields(Coq, #{fields := Fields, constructors := [Name]}) ->
    Arguments = lists:droplast(coq2beam_query:signature(Coq, Name)),
    Kinds = lists:nthtail(max(0, length(Arguments) - length(Fields)), Arguments),
    [F || length(Kinds) =:= length(Fields), {F, {value, _}} <- lists:zip(Fields, Kinds)].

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

%% The forms of the translator's side file.
-spec forms([facts()], [group()], Known :: [{string(), string()}]) -> [[string(), ...]].
forms(Facts, Groups, Known) ->
    [["lazy", key(F)] || #{coinductive := true} = F <- Facts] ++
        [["boxed", key(F)] || #{boxed := true, declaration := D} = F <- Facts, may_be_unboxed(D)] ++
        [["fields", key(F) | Fields] || #{fields := [_ | _] = Fields} = F <- Facts] ++
        [["record", key(F)] || #{record := true} = F <- Facts] ++
        [["same" | Keys] || Group <- Groups, [_, _ | _] = Keys <- [same(Group, Known)]] ++
        case [F || #{original := _} = F <- Facts] of
            Facts -> [["distinct", "*"]];
            Traced -> [["distinct", key(F)] || F <- Traced]
        end.

-spec key(facts()) -> string().
key(#{declaration := #{key := Key}}) -> Key.

%% The keys of the copies, after that of the original. One type can have only one set of tags.
-spec same(group(), [{string(), string()}]) -> [string()].
same({Original, Members}, Known) ->
    Builtin = lists:usort([Text || {"%" ++ _ = Text, Name} <- Known, Name =:= Original]),
    Directed = [
        {Tags, Name}
     || #{declaration := #{tags := Tags} = Declaration, name := Name} <- Members,
        not coq2beam_dump:is_ordinary(Declaration)
    ],
    case lists:ukeysort(1, [{builtin, Original} || _ <- Builtin] ++ Directed) of
        [{_, One}, {_, Other} | _] ->
            coq2beam_os:fail(
                "~ts and ~ts are one type to Coq, but their directives give them different "
                "tags; give both the same, or remove one",
                [One, Other]
            );
        _ ->
            IsOriginal = fun(Member) -> maps:get(name, Member, none) =:= Original end,
            {First, Copies} = lists:partition(IsOriginal, Members),
            Builtin ++ lists:map(fun key/1, First ++ Copies)
    end.
