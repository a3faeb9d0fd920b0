%% Extracts the roots until the dumps are fit for the translator. For most programs once is enough;
%% foreign directives, or a type that its name does not identify, call for another round.
-module(coq2beam_program).
-export([extract/2, reachable/2]).
-export_type([program/0]).

-import(coq2beam_names, [from_dump/1, join/1, parts/1]).

%% `files` are the translator's inputs.
-type program() :: #{
    files := [file:filename()],
    index := coq2beam_dump:index(),
    types := coq2beam_types:types()
}.

-spec extract(coq2beam_extract:session(), [coq2beam_roots:root()]) -> program().
extract(#{dir := Dir} = Session, Roots) ->
    Wrappers = [Wrapper || #{wrapper := Wrapper} <- Roots],
    {Dump, Types} = settle(Session, #{wanted => Wrappers, overridden => [], probed => [], probes => []}),
    Side = filename:join(Dir, "types.sexp"),
    Program = #{files => coq2beam_dump:files(Dir) ++ [Side], index => coq2beam_dump:index(Dump), types => Types},
    refuse_sealed(Session, reachable(Roots, Program)),
    coq2beam_os:write(Side, unicode:characters_to_binary(coq2beam_types:side_file(Session, Types, Wrappers))),
    Program.

%% Each library is overridden and probed at most once, so this ends.
settle(Session, #{wanted := Wanted, overridden := Overridden, probes := Probes} = State) ->
    Marked = coq2beam_extract:dump(Session, Wanted ++ [Probe || {_, Probe} <- Probes]),
    Dump = coq2beam_directives:restore(Session, Marked),
    case lists:usort(coq2beam_directives:suspects(Session, Dump)) -- Overridden of
        [] ->
            settle_types(Session, Dump, State);
        Suspects ->
            Copies = coq2beam_directives:override(Session, Suspects),
            settle(Session, State#{wanted := Wanted ++ Copies, overridden := Overridden ++ Suspects})
    end.

settle_types(Session, Dump, #{probed := Probed, probes := Probes} = State) ->
    Types = coq2beam_types:identify(Session, Dump, Probes),
    Unclear = [L || {#{file := File}, unknown} <- Types, L <- coq2beam_extract:libraries(Session, File)],
    Libraries = lists:usort(Unclear) -- Probed,
    case coq2beam_types:probes(Session, Libraries) of
        [] -> {Dump, Types};
        More -> settle(Session, State#{probed := Probed ++ Libraries, probes := Probes ++ More})
    end.

%% The terms that these roots may run.
-spec reachable([coq2beam_roots:root()], program()) -> [coq2beam_dump:declaration()].
reachable(Roots, #{index := Index}) ->
    coq2beam_dump:reachable([coq2beam_dump:term(Name, Index) || #{dumped := Name} <- Roots], Index).

%% What extraction calls an axiom and Coq does not has lost its code to a sealed functor.
refuse_sealed(#{coq := Coq} = Session, Terms) ->
    Lost = [
        Name
     || #{body := axiom, file := File, name := Dumped} = Term <- Terms,
        coq2beam_dump:is_ordinary(Term),
        [_ | [_, _ | _] = Path] <- [parts(Dumped)],
        Library <- coq2beam_extract:libraries(Session, File),
        Name <- [join([Library | [from_dump(Part) || Part <- Path]])],
        coq2beam_query:exists(Coq, "Constant", Name),
        not coq2beam_query:is_assumption(Coq, Name)
    ],
    Lost =:= [] orelse
        coq2beam_os:fail(
            "Coq extracts ~ts as an axiom, with no code, because it comes from a sealed functor.~n"
            "Write `Module F (X : S) <: T` in place of `: T`. To hide the result, seal it where the "
            "functor is applied: `Module M : T := F A`.",
            [lists:join(", ", Lost)]
        ).
