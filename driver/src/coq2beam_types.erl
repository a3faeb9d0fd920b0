%% Asks Coq what the dumps do not say about their inductive types: which are coinductive, and what
%% a record's fields are called.
-module(coq2beam_types).
-export([identify/3, probes/2, side_file/3]).
-export_type([types/0]).

-import(coq2beam_coqtop, [tell/2]).
-import(coq2beam_names, [from_dump/1, last/1]).

-type session() :: coq2beam_extract:session().

%% Each inductive type of the dumps but the builtin ones, with Coq's account of it if it is known.
-type types() :: [{coq2beam_dump:declaration(), coq2beam_query:inductive() | unknown}].

-type declaration() :: coq2beam_dump:declaration().
-type inductive() :: coq2beam_query:inductive().

%% A type is known by a probe, or else by a name that fits only one of the loaded types.
-spec identify(session(), [coq2beam_dump:declaration()], [coq2beam_extract:probe()]) -> types().
identify(Session, Dump, Probes) ->
    Spellings = maps:to_list(coq2beam_extract:spellings(Probes, Dump)),
    [
        {Declaration, describe(Session, Declaration, Spellings)}
     || #{kind := inductive, name := Name} = Declaration <- Dump, not lists:prefix("%", Name)
    ].

-spec describe(session(), declaration(), [{string(), string()}]) -> inductive() | unknown.
describe(#{coq := Coq} = Session, #{constructors := Dumped} = Declaration, Spellings) ->
    Names =
        case probed(Session, Declaration, Spellings) of
            [] -> coq2beam_extract:namesakes(Session, "Inductive", Declaration);
            Probed -> Probed
        end,
    Types = [coq2beam_query:inductive(Coq, Name) || Name <- Names],
    case [Type || #{constructors := Own} = Type <- Types, length(Own) =:= length(Dumped)] of
        [Type] -> Type;
        _ -> unknown
    end.

-spec probed(session(), declaration(), [{string(), string()}]) -> [string()].
probed(Session, #{file := File, name := Name} = Declaration, Spellings) ->
    [
        Type
     || {Type, Text} <- Spellings,
        Text =:= Name orelse Text =:= coq2beam_dump:qualified(Declaration),
        {Library, _} <- [coq2beam_extract:within(Session, Type)],
        lists:member(Library, coq2beam_extract:libraries(Session, File))
    ].

%% Probes for all the types of these libraries, for when names do not settle it.
-spec probes(session(), [string()]) -> [coq2beam_extract:probe()].
probes(#{coq := Coq} = Session, Libraries) ->
    [coq2beam_extract:probe(Session, Type) || Type <- coq2beam_query:inductives(Coq, Libraries)].

%% The translator's side file. After this the session extracts no more JSON.
-spec side_file(session(), types(), [string()]) -> unicode:chardata().
side_file(#{coq := Coq}, Types, Roots) ->
    Hidden = [Declaration || {Declaration, unknown} <- Types],
    Lazy = [D || {D, #{coinductive := true}} <- Types] ++ hidden_lazy(Coq, Hidden, Roots),
    Records = [{D, kept_fields(Coq, Type, D)} || {D, #{fields := [_ | _]} = Type} <- Types],
    [form("lazy", D, []) || D <- Lazy] ++
        [form("fields", D, Fields) || {D, [_ | _] = Fields} <- Records].

-spec form(string(), declaration(), [string()]) -> unicode:chardata().
form(Head, Declaration, Fields) ->
    Words = [coq2beam_dump:qualified(Declaration) | Fields],
    ["(", Head, [[" |", Word, "|"] || Word <- Words], ")\n"].

%% A type inside a sealed module has no name that Coq would answer to, but OCaml extraction shows it
%% as `t = __t Lazy.t`. To take hidden namesakes for lazy as well does no harm.
-spec hidden_lazy(coq2beam_coqtop:coq(), [declaration()], [string()]) -> [declaration()].
hidden_lazy(_, [], _) ->
    [];
hidden_lazy(Coq, Hidden, Roots) ->
    _ = tell(Coq, "Extraction Language OCaml"),
    OCaml = tell(Coq, ["Recursive Extraction " | lists:join(" ", Roots)]),
    Lazy = [from_dump(Name) || [Name] <- coq2beam_os:find("\\b__(\\S+) Lazy\\.t", OCaml)],
    [Type || #{name := Name} = Type <- Hidden, lists:member(from_dump(last(Name)), Lazy)].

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
    [Field || length(Values) =:= length(Kept), Field <- Values].
