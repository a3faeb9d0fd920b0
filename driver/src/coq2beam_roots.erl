%% Finds the definitions that the user has named, and gives each a wrapper to extract.
%%
%% The wrapper `Root1.f := @Lib.f` has a known name in the dump, whether Lib.f is a constant, a
%% constructor, an abbreviation, inlined, or renamed by a directive.
-module(coq2beam_roots).
-export([define/3, wrap/4]).
-export_type([root/0]).

-import(coq2beam_names, [join/1, last/1, parts/1]).
-import(coq2beam_os, [fail/2]).

%% `name` is the full Coq name. The wrapper has a Coq name and a name in the dump.
-type root() :: #{
    export := string(),
    name := string(),
    kind := value | type,
    wrapper := string(),
    dumped := string()
}.

-type coq() :: coq2beam_coqtop:coq().
-type mirror() :: coq2beam_mirror:mirror().

-define(SYSTEM_ROOTS, ["Coq", "Corelib", "Stdlib", "Erlang"]).

-spec define(coq(), mirror(), [coq2beam_options:root()]) -> [root()].
define(Coq, Mirror, Given) ->
    Resolved = [{Export, Root, resolve(Coq, Mirror, Root)} || {Export, Root} <- Given],
    Distinct = lists:uniq(fun({Export, _, Name}) -> {Export, Name} end, Resolved),
    Kinded = [{Export, root(Coq, Root, Name)} || {Export, Root, Name} <- Distinct],
    Shorts = [last(Root) || {default, #{export := Root, kind := value}} <- Kinded],
    Shared = Shorts -- lists:usort(Shorts),
    Roots = [Root#{export := export(Export, Root, Shared)} || {Export, Root} <- Kinded],
    lists:uniq(fun(#{export := Export, name := Name}) -> {Export, Name} end, Roots).

%% Its `export` is the root as the user wrote it.
-spec root(coq(), string(), string()) -> root().
root(Coq, Root, Name) ->
    {Verdict, Error} = coq2beam_coqtop:ask(Coq, ["Check let _ := @", Name, " in I"]),
    Verdict =:= ok orelse fail("the root `~ts` is not a term by itself:~n~ts", [Root, Error]),
    {Wrapper, Dumped} = wrap(Coq, "Root", Name, ["@", Name]),
    {Kind, _} = lists:last(coq2beam_query:signature(Coq, Wrapper)),
    Kind =:= proof andalso fail("the root `~ts` is a proof, which extraction erases", [Root]),
    #{export => Root, name => Name, kind => Kind, wrapper => Wrapper, dumped => Dumped}.

-spec export(string() | default, root(), Shared :: [string()]) -> string().
export(default, #{export := Root}, Shared) ->
    case lists:member(last(Root), Shared) of
        true -> Root;
        false -> last(Root)
    end;
export(Export, #{kind := type, export := Root}, _) ->
    fail("the root `~ts` is a type, which keeps its name; leave out `~ts=`", [Root, Export]);
export(Export, _, _) ->
    Export.

%% Defines Term in a new module, under the last part of Name: its Coq name and its name in a dump.
-spec wrap(coq(), string(), string(), unicode:chardata()) -> {string(), string()}.
wrap(Coq, Purpose, Name, Term) ->
    Module = Purpose ++ integer_to_list(erlang:unique_integer([positive, monotonic])),
    Sentences = [["Module ", Module], ["Definition ", last(Name), " := ", Term], ["End ", Module]],
    lists:foreach(fun(Sentence) -> coq2beam_coqtop:tell(Coq, Sentence) end, Sentences),
    Path = [coq2beam_coqtop:top(), Module],
    {join(Path ++ [last(Name)]), join(Path ++ [coq2beam_names:to_dump(lower, last(Name))])}.

%% The first of these readings that fits wins. Only a qualified name reaches into the parts of the
%% standard library that the file does not export, so that a slip is not taken for one of them.
-spec resolve(coq(), mirror(), string()) -> string().
resolve(Coq, Mirror, Root) ->
    Library = coq2beam_mirror:library(Mirror),
    All = [Name || {_, Name, _} <- coq2beam_query:locate(Coq, Root)],
    Readings = [
        fun() -> [Name || Name <- All, Name =:= Root orelse Name =:= join([Library, Root])] end,
        fun() -> [Name || Name <- All, lists:prefix(Library ++ ".", Name)] end,
        fun() -> exported(Coq, Library, Root) end,
        fun() -> [Name || Name <- All, not lists:member(hd(parts(Name)), ?SYSTEM_ROOTS)] end,
        fun() -> [Name || Name <- All, lists:member($., Root)] end
    ],
    case first(Readings) of
        [Name] -> Name;
        [] -> missing(Coq, Library, Root, All);
        Names -> as_at_end(Mirror, Root, Names)
    end.

%% What a file has imported does not outlast it, so only coqc can tell what a name means there.
-spec as_at_end(mirror(), string(), [string()]) -> string().
as_at_end(Mirror, Root, Names) ->
    Answer = coq2beam_compile:ask_at_end(Mirror, ["About ", Root]),
    Meant = lists:append(coq2beam_os:find("^Expands to:\\s+\\w+\\s+(\\S+)", Answer)),
    case [Name || Name <- Names, lists:member(Name, Meant)] of
        [Name] -> Name;
        [] -> fail("the root `~ts` is ambiguous; write ~ts", [Root, lists:join(" or ", Names)])
    end.

-spec first([fun(() -> [string()])]) -> [string()].
first([]) ->
    [];
first([Reading | Rest]) ->
    case Reading() of
        [] -> first(Rest);
        Names -> Names
    end.

-spec exported(coq(), string(), string()) -> [string()].
exported(Coq, Library, Root) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = coq2beam_coqtop:tell(Coq, ["Import ", Library]),
        [Name || {_, Name, true} <- coq2beam_query:locate(Coq, Root)]
    end).

-spec missing(coq(), string(), string(), [string()]) -> no_return().
missing(Coq, Library, Root, Elsewhere) ->
    {_, Modules} = coq2beam_coqtop:ask(Coq, ["Locate Module ", Root]),
    lists:prefix("Module ", Modules) andalso
        fail("the root `~ts` is a module; name its members, as in ~ts.f", [Root, Root]),
    Hint = [["; to export a library's, qualify it, as in ", Name] || [Name | _] <- [Elsewhere]],
    fail("the root `~ts` is not defined in ~ts~ts", [Root, Library, Hint]).
