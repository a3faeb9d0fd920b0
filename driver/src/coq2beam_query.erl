%% Questions to Coq about the libraries that it has loaded. Names in the answers are full names.
-module(coq2beam_query).
-export([libraries/1, locate/2, exists/3, signature/2, constructors/2, inductive/2]).
-export([inductives/2, directed_constants/2, anchor/2, has_body/2, is_assumption/2]).
-export([original/2, is_sealed/2]).
-export_type([kind/0, inductive/0]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_names, [join/1, last/1, parts/1]).
-import(coq2beam_os, [find/2]).

-type coq() :: coq2beam_coqtop:coq().
-type kind() :: type | proof | value.

%% `fields` names all the arguments of an only constructor, the erased ones too. `original` is the
%% type that Include, an alias or a functor has made this one a copy of, or else the type itself.
-type inductive() :: #{
    name := string(),
    original := string(),
    constructors := [string()],
    coinductive := boolean(),
    mutual := boolean(),
    record := boolean(),
    fields := [string()]
}.

%% In the order of loading.
-spec libraries(coq()) -> [string()].
libraries(Coq) -> lists:append(find("^ +(\\S+)$", tell(Coq, "Print Libraries"))).

%% All that ends in Name, each with its class ("Constant", "Inductive", "Constructor", "Notation")
%% and with whether Name alone refers to it.
-spec locate(coq(), string()) -> [{string(), string(), boolean()}].
locate(Coq, Name) ->
    {_, Output} = ask(Coq, ["Locate Term ", Name]),
    [
        {Class, Full, is_visible(Name, Full, Remark)}
     || [Class, Full, Remark] <- find("^(?!No term|Error|Syntax)(\\w+)\\s+(\\S+)(.*)", Output)
    ].

-spec is_visible(string(), string(), string()) -> boolean().
is_visible(Name, Full, Remark) ->
    [[Shortest] | _] = find("current context is (\\S+)\\)", Remark) ++ [[last(Full)]],
    lists:suffix(parts(Shortest), parts(Name)).

-spec exists(coq(), string(), string()) -> boolean().
exists(Coq, Class, Full) -> lists:member({Class, Full, true}, locate(Coq, Full)).

%% The kind and the type of each argument of a function, then those of its result.
-spec signature(coq(), string()) -> [{kind(), string()}].
signature(Coq, Name) ->
    Output = tell(Coq, ["Check ltac:(coq2beam_signature @", Name, ")"]),
    [{list_to_atom(Kind), Type} || [Kind, Type] <- find("^@(type|proof|value) (.*)", Output)].

-spec constructors(coq(), string()) -> [string()].
constructors(Coq, Inductive) ->
    Branches = find("^\\s*\\| (\\S+)", tell(Coq, ["Show Match ", Inductive])),
    [sibling(Inductive, last(Name)) || [Name] <- Branches].

-spec sibling(string(), string()) -> string().
sibling(Name, Identifier) -> join(lists:droplast(parts(Name)) ++ [Identifier]).

-spec inductive(coq(), string()) -> inductive().
inductive(Coq, Name) ->
    Definition = tell(Coq, ["Print Term ", Name]),
    Constructors = constructors(Coq, Name),
    {IsRecord, Fields} = fields(Coq, Name, Constructors, Definition),
    #{
        name => Name,
        original => original(Coq, Name),
        constructors => Constructors,
        coinductive => find("^(?:\\w+ )*(CoInductive) ", Definition) =/= [],
        mutual => others(Coq, Name, Definition) =/= [],
        record => IsRecord,
        fields => Fields
    }.

%% The other types of a mutual block. Coq prints the whole block for each, and a `with` in it may
%% also be that of a fixpoint.
-spec others(coq(), string(), Definition :: string()) -> [string()].
others(Coq, Name, Definition) ->
    [
        Other
     || [Short] <- find("^\\s*with\\s+(\\S+)", Definition),
        Other <- [sibling(Name, Short)],
        ask(Coq, ["Print Term ", Other]) =:= {ok, Definition}
    ].

-spec original(coq(), string()) -> string().
original(Coq, Name) ->
    Alias = "^Inductive\\s+\\Q" ++ Name ++ "\\E\\s.*alias of ([^\\s)]+)",
    hd(visible(Coq, "Inductive", find(Alias, tell(Coq, ["Locate Term ", Name]))) ++ [Name]).

%% What follows the constructor of a record, in what Coq prints for one.
-spec braces(string(), string()) -> [[string()]].
braces(Constructor, Definition) ->
    Balanced = "({(?:[^{}\"]|\"[^\"]*\"|(?1))*+})",
    find(":=\\s+\\Q" ++ last(Constructor) ++ "\\E\\s+(?={\\s)" ++ Balanced, Definition).

%% Whether it is a record, and the names of its fields. Coq prints a recursive record like any other
%% type. An argument that has no name is called after its position.
-spec fields(coq(), string(), [string()], string()) -> {boolean(), [string()]}.
fields(Coq, Name, [Constructor], Definition) ->
    case braces(Constructor, Definition) of
        [[Braces] | _] ->
            {true, lists:append(find("(?:\\A{|;)\\s+(\\S+)\\s+:[:>]*\\s", Braces))};
        [] ->
            Short = "\\Q" ++ last(Constructor) ++ "\\E",
            Arguments = find("^Arguments (?:\\S+\\.)?" ++ Short ++ "( .*)", Definition),
            Named = lists:append(find("[ ([{]([\\w']+)", Arguments)),
            [[Pattern]] = find("^\\s*\\| \\S+([^=]*)=>", tell(Coq, ["Show Match ", Name])),
            Binders = [Binder || Binder <- string:lexemes(Pattern, " \n"), Binder =/= "_"],
            IsRecord = Binders =/= [] andalso is_field(Coq, Constructor, hd(Binders)),
            {IsRecord, [
                hd([Field || IsRecord orelse lists:member(Field, Named)] ++
                    ["field" ++ integer_to_list(Position)])
             || {Position, Field} <- lists:enumerate(Binders)
            ]}
    end;
fields(_, _, _, _) ->
    {false, []}.

-spec is_field(coq(), string(), string()) -> boolean().
is_field(Coq, Constructor, Field) ->
    Value = ["let r := open_constr:({| ", sibling(Constructor, Field), " := _ |})"],
    Test = ["assert_succeeds (", Value, " in coq2beam_applies @", Constructor, " r); exact I"],
    element(1, ask(Coq, ["Check ltac:(", Test, ")"])) =:= ok.

%% Whether a module hides its contents behind a signature. An alias and the result of a functor are
%% printed with one too, which is then spelled out.
-spec is_sealed(coq(), string()) -> boolean().
is_sealed(Coq, Module) ->
    Output = tell(Coq, ["Print Module ", Module]),
    find("\\AModule\\s+\\S+\\s+(:)\\s(?:(?!\\s*Sig\\s)|(?s).*:=\\s+Struct\\s)", Output) =/= [].

%% The inductive types of these libraries or modules, and of the modules in them but functors.
-spec inductives(coq(), [string()]) -> [string()].
inductives(Coq, Modules) ->
    Members = [
        {Class, join([Module, Name])}
     || Module <- Modules,
        {ok, Output} <- [ask(Coq, ["Print Module ", Module])],
        [Body] <- find("(?s)\\AModule\\s+\\S+\\s+(?!:=?\\s+Funct|:\\s+Funsig)(.*)", Output),
        [Class, Name] <- find("\\s(Module|(?:Co)?Inductive|Variant|Record)\\s+(\\S+)", Body),
        Name =/= "Type"
    ],
    Blocks = [
        [First | others(Coq, First, Definition)]
     || {Class, First} <- Members,
        Class =/= "Module",
        {ok, Definition} <- [ask(Coq, ["Print Term ", First])]
    ],
    [Type || Type <- lists:append(Blocks), exists(Coq, "Inductive", Type)] ++
        [Type || {"Module", Inner} <- Members, Type <- inductives(Coq, [Inner])].

%% The constants that have an extraction directive or an inlining hint, and may be in these
%% libraries. Coq qualifies a name by its file, unless that is in the prelude or imported.
-spec directed_constants(coq(), [string()]) -> [string()].
directed_constants(Coq, Libraries) ->
    Bases = lists:map(fun coq2beam_names:last/1, Libraries),
    Others = lists:map(fun coq2beam_names:last/1, libraries(Coq) -- Libraries),
    Names = [
        [Name]
     || [Name] <- find("^ +(\\S+)$", tell(Coq, "Print Extraction Inline")),
        Path <- [lists:droplast(parts(Name))],
        Path -- Bases =/= Path orelse Path -- Others =:= Path
    ],
    visible(Coq, "Constant", Names).

-spec visible(coq(), string(), [[string()]]) -> [string()].
visible(Coq, Class, Names) ->
    [Full || [Name] <- Names, {C, Full, true} <- locate(Coq, Name), C =:= Class].

%% A name from the top of a library, if it has any, that brings little else into a dump. A lemma,
%% which is listed as a Parameter, brings nothing.
-spec anchor(coq(), string()) -> [string()].
anchor(Coq, Library) ->
    {_, Members} = ask(Coq, ["Print Module ", Library]),
    Classes = ["Parameter", "(?:Inductive|CoInductive|Variant|Record)", "Definition"],
    Names = [Name || Class <- Classes, [Name] <- find("\\s" ++ Class ++ "\\s+(\\S+)", Members)],
    [join([Library, Name]) || Name <- lists:sublist(Names, 1)].

%% Whether a constant can be unfolded: not an axiom, a primitive or a proof that ends in Qed.
-spec has_body(coq(), string()) -> boolean().
has_body(Coq, Constant) ->
    find("^\\S+ is (?:basically )?(transparent)", tell(Coq, ["About ", Constant])) =/= [].

%% Whether a constant is an axiom to Coq, which looks through the signatures that seal modules.
-spec is_assumption(coq(), string()) -> boolean().
is_assumption(Coq, Constant) ->
    Listed = find("^(\\S+)\\s+:", tell(Coq, ["Print Assumptions ", Constant])),
    lists:member(Constant, visible(Coq, "Constant", Listed)).
