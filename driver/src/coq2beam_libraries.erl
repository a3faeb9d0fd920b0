%% Finds the library behind each dump that has axioms or types, since the translator knows Coq's
%% primitives and its list by their files. A dump has only its library's base name, which another may
%% share.
-module(coq2beam_libraries).
-export([probes/2, forms/4]).

-type session() :: coq2beam_extract:session().
-type declaration() :: coq2beam_dump:declaration().

%% The names that probes must be extracted for.
-spec probes(session(), [declaration()]) -> [string()].
probes(Session, Dump) ->
    lists:usort([
        Name
     || #{file := File} = Axiom <- axioms(Dump),
        [_, _ | _] <- [coq2beam_extract:libraries(Session, File)],
        Name <- coq2beam_extract:namesakes(Session, "Constant", Axiom)
    ]).

%% The forms of the translator's side file. Known has the Coq names that probes and marks show behind
%% a spelling.
-spec forms(session(), [declaration()], Known :: [{string(), string()}], coq2beam_types:types()) ->
    [[string(), ...]].
forms(Session, Dump, Known, Types) ->
    ByAxioms = [
        ["library", File, Library]
     || #{file := File} = Axiom <- axioms(Dump), Library <- libraries(Session, Axiom, Known)
    ],
    ByTypes = [
        ["library", File, element(1, coq2beam_extract:within(Session, Name))]
     || {#{file := File} = Type, #{name := Name}} <- Types, coq2beam_dump:is_ordinary(Type)
    ],
    lists:usort(ByAxioms ++ ByTypes).

-spec libraries(session(), declaration(), [{string(), string()}]) -> [string()].
libraries(Session, #{file := File, key := Key}, Known) ->
    case coq2beam_extract:libraries(Session, File) of
        [Only] ->
            [Only];
        _ ->
            Names = proplists:get_all_values(Key, Known),
            [element(1, coq2beam_extract:within(Session, Name)) || Name <- Names]
    end.

-spec axioms([declaration()]) -> [declaration()].
axioms(Dump) ->
    [
        Declaration
     || #{body := Body, type := Type} = Declaration <- Dump,
        Body =:= axiom orelse Type =:= axiom,
        coq2beam_dump:is_ordinary(Declaration)
    ].
