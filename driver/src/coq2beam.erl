%% The pipeline from a Coq file to a .beam. docs/coq2beam.md describes it from outside.
%%
%% All is made in the folder Work, and reaches the user only when every step has succeeded. A step
%% fails by throwing {failed, Message}.
-module(coq2beam).
-export([main/0]).

-import(coq2beam_os, [say/2]).

-type path() :: file:filename().
-type coq() :: coq2beam_coqtop:coq().
-type mirror() :: coq2beam_mirror:mirror().
-type options() :: coq2beam_options:options().

%% The arguments after -extra are the checkout's root, Work, and the user's.
-spec main() -> no_return().
main() ->
    [Root, Work | Arguments] = init:get_plain_arguments(),
    core2beam:start(),
    coq2beam_os:reword(Work ++ "/", ""),
    try
        case coq2beam_options:parse(Arguments) of
            help -> io:put_chars(user, coq2beam_options:help());
            Options -> run(Options, Root, Work)
        end,
        halt(0)
    catch
        {usage, Problem} ->
            say("coq2beam: error: ~ts~n~ts", [Problem, coq2beam_options:usage()]),
            halt(2);
        {failed, Problem} ->
            say("coq2beam: error: ~ts~n", [Problem]),
            halt(1);
        _:Reason:Stack ->
            say("coq2beam: error: ~ts~n", [own_fault(Reason, Stack)]),
            halt(1)
    end.

-spec own_fault(term(), [tuple()]) -> unicode:chardata().
own_fault(Reason, Stack) ->
    Steps = [Step || {Module, _, _, _} <- Stack, "coq2beam_" ++ Step <- [atom_to_list(Module)]],
    IsDebugging = os:getenv("COQ2BEAM_DEBUG") =/= false,
    [
        ["coq2beam met something that it does not expect, in its step `", hd(Steps ++ ["main"])],
        "`. Please report this, with what it prints under COQ2BEAM_DEBUG=1.",
        [io_lib:format("~n~tP", [{Reason, Stack}, 40]) || IsDebugging]
    ].

-spec run(options(), path(), path()) -> ok.
run(Options, Root, Work) ->
    #{file := File, proofs := Proofs, input_files := Inputs, load_path := Given} = Options,
    Tools = coq2beam_tools:find(Root),
    Project = coq2beam_project:find([File | Proofs ++ Inputs], Given, Tools, folder(Work, "make")),
    Stem = filename:join(folder(Work, "out"), coq2beam_output:module(Options)),
    Mirror = coq2beam_mirror:create(Project, Tools, folder(Work, "mirror")),
    Dumps = folder(Work, "dumps"),
    Build = fun(Coq) -> build(Coq, Mirror, Dumps, Stem, Options) end,
    Loaded = coq2beam_load:session(Mirror, Dumps, Options, Build),
    coq2beam_output:deliver(Stem, Mirror, Loaded, Options).

%% Coq extracts the module without the files of proofs and of inputs, so they cannot change it.
-spec build(coq(), mirror(), path(), path(), options()) -> coq2beam_output:loaded().
build(Coq, #{tools := Tools, targets := [_ | Others]} = Mirror, Dumps, Stem, Options) ->
    {Proofs, Inputs} = lists:split(length(maps:get(proofs, Options)), Others),
    {Out, Module} = {filename:dirname(Stem), filename:basename(Stem)},
    {Settings, Loaded} = coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = coq2beam_load:require(Coq, Proofs, Mirror),
        Attributes = coq2beam_proofs:examine(Coq, Mirror, Proofs, maps:get(allowed, Options)),
        _ = coq2beam_load:require(Coq, Inputs, Mirror),
        Settled = Options#{module => Module, attributes => Attributes},
        {Settled, coq2beam_output:loaded(Coq, Mirror, Options)}
    end),
    Roots = coq2beam_roots:define(Coq, Mirror, maps:get(roots, Options)),
    %% --check may extract again, and needs Coq as it was.
    Build = fun(Exports, Name) ->
        coq2beam_coqtop:tentatively(Coq, fun() ->
            Session = coq2beam_extract:session(Coq, Dumps, Tools),
            #{forms := Forms} = Bare = coq2beam_program:extract(Session, Exports),
            Lines = coq2beam_lines:forms(Session, Mirror, Exports, Bare),
            Docs = [D || Name =:= Module, D <- coq2beam_docs:forms(Session, Mirror, Exports, Lines)],
            Extracted = Bare#{forms := Forms ++ Lines ++ Docs},
            To = filename:join(Out, Name),
            Code = coq2beam_program:translate(Extracted, Exports, To, Tools, Settings),
            case Options of
                #{emit := "core"} -> core2beam:compile(Code, Out);
                #{emit := "erl"} -> compile_source(Code, Out)
            end,
            Extracted
        end)
    end,
    Program = Build(Roots, Module),
    _ = [core2beam:compile_structs(Stem ++ ".core", Out) || #{emit := "core"} <- [Options]],
    coq2beam_calls:warn(Stem ++ ".beam", maps:get(out, Options)),
    case Options of
        #{check := true} ->
            Libraries = coq2beam_load:require(Coq, Inputs, Mirror),
            coq2beam_load:script(Coq, "check.v", Tools),
            coq2beam_check:run([Root || #{kind := value} = Root <- Roots], #{
                coq => Coq, program => Program, module => list_to_atom(Module),
                build => Build, options => Options#{inputs := Libraries}
            });
        #{check := false} ->
            ok
    end,
    Loaded.

%% The .beam is only for this run: it proves that the source compiles, and --check runs it. Where
%% erlc's type optimiser fails, the source says to do without, for whoever compiles it next.
-spec compile_source(path(), path()) -> ok.
compile_source(File, Dir) ->
    Compiles = fun(Options) -> element(1, compile:file(File, [binary, return | Options])) =:= ok end,
    case c:c(File, [{outdir, Dir}]) of
        {ok, _} ->
            ok;
        Failure ->
            Failure =:= error andalso not Compiles([]) andalso Compiles([no_type_opt]) orelse
                coq2beam_os:fail("~ts: ~ts", [File, core2beam:cause(Failure)]),
            say("~ts: that is a fault of erlc; the module now asks for no_type_opt~n", [File]),
            Text = re:replace(coq2beam_os:read(File), "\n-module.*", "&\n-compile(no_type_opt)."),
            coq2beam_os:write(File, Text),
            compile_source(File, Dir)
    end.

-spec folder(path(), string()) -> path().
folder(Work, Name) ->
    Dir = coq2beam_os:make_folder(filename:join(Work, Name)),
    coq2beam_os:reword(Dir ++ "/", ""),
    Dir.
