%% Asks Coq what the dumps do not say about their inductive types: which are coinductive, and what
%% a record's fields are called.
-module(coq2beam_types).
-export([identify/3, probes/2, side_file/3]).
-export_type([types/0]).

-import(coq2beam_coqtop, [tell/2]).
-import(coq2beam_names, [from_dump/1, join/1, last/1, parts/1]).

-type session() :: coq2beam_extract:session().

%% Each inductive type of the dumps, with Coq's account of it if that is certain.
-type types() :: [{coq2beam_dump:declaration(), coq2beam_query:inductive() | unknown}].

%% A type is known by a probe, or else by a name that fits only one of the loaded types.
-spec identify(session(), [coq2beam_dump:declaration()], [coq2beam_extract:probe()]) -> types().
identify(#{coq := Coq} = Session, Dump, Probes) ->
    Spellings = maps:to_list(coq2beam_extract:spellings(Probes, Dump)),
    [
        begin
            Libraries = coq2beam_extract:libraries(Session, File),
            Probed = [
                Type
             || {Type, Text} <- Spellings,
                Text =:= Name orelse Text =:= coq2beam_dump:qualified(Declaration),
                lists:member(element(1, coq2beam_extract:within(Session, Type)), Libraries)
            ],
            Names = if Probed =:= [] -> namesakes(Coq, Declaration, Libraries); true -> Probed end,
            case [T || N <- Names, T <- [coq2beam_query:inductive(Coq, N)], fits(T, Declaration)] of
                [Type] -> {Declaration, Type};
                _ -> {Declaration, unknown}
            end
        end
     || #{kind := inductive, file := File, name := Name} = Declaration <- Dump, not is_builtin(Name)
    ].

is_builtin(Name) -> lists:prefix("%", Name).

namesakes(Coq, Declaration, Libraries) ->
    Path = lists:map(fun coq2beam_names:from_dump/1, tl(parts(coq2beam_dump:qualified(Declaration)))),
    [
        Name
     || coq2beam_dump:is_ordinary(Declaration),
        Name <- [join([Library | Path]) || Library <- Libraries],
        coq2beam_query:exists(Coq, "Inductive", Name)
    ].

fits(#{constructors := Names}, #{constructors := Dumped}) -> length(Names) =:= length(Dumped).

%% Probes for all the types of these libraries, for when names do not settle it.
-spec probes(session(), [string()]) -> [coq2beam_extract:probe()].
probes(#{coq := Coq} = Session, Libraries) ->
    [coq2beam_extract:probe(Session, T) || L <- Libraries, T <- coq2beam_query:inductives(Coq, L)].

%% The translator's side file. This ends the session's use for JSON.
-spec side_file(session(), types(), [string()]) -> unicode:chardata().
side_file(#{coq := Coq} = Session, Types, Roots) ->
    Hidden = [Declaration || {Declaration, unknown} <- Types],
    Lazy = [D || {D, #{coinductive := true}} <- Types] ++ hidden_lazy(Session, Hidden, Roots),
    Records = [{D, kept_fields(Coq, Type, D)} || {D, #{fields := [_ | _]} = Type} <- Types],
    [form("lazy", D, []) || D <- Lazy] ++ [form("fields", D, Fields) || {D, [_ | _] = Fields} <- Records].

form(Head, Declaration, Words) ->
    ["(", Head, [[" |", Word, "|"] || Word <- [coq2beam_dump:qualified(Declaration) | Words]], ")\n"].

%% A type inside a sealed module has no name that Coq would answer to, but OCaml extraction shows it
%% as `t = __t Lazy.t`. To take its namesakes for lazy as well does no harm.
hidden_lazy(_, [], _) ->
    [];
hidden_lazy(#{coq := Coq}, Hidden, Roots) ->
    _ = tell(Coq, "Extraction Language OCaml"),
    OCaml = tell(Coq, ["Recursive Extraction " | lists:join(" ", Roots)]),
    Lazy = [from_dump(Name) || [Name] <- coq2beam_os:find("\\b__(\\S+) Lazy\\.t", OCaml)],
    [Type || #{name := Name} = Type <- Hidden, lists:member(from_dump(last(Name)), Lazy)].

%% None if the count is off, as when Extraction Implicit has removed a field.
kept_fields(_, #{fields := Fields}, #{constructors := [{_, Kept}]}) when length(Fields) =:= length(Kept) ->
    Fields;
kept_fields(Coq, #{fields := Fields, constructors := [Constructor]}, #{constructors := [{_, Kept}]}) ->
    Arguments = lists:droplast(coq2beam_query:signature(Coq, Constructor)),
    Kinds = lists:nthtail(max(0, length(Arguments) - length(Fields)), Arguments),
    Values = [F || length(Kinds) =:= length(Fields), {F, {value, _}} <- lists:zip(Fields, Kinds)],
    [Field || length(Values) =:= length(Kept), Field <- Values].
