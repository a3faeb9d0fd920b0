%% Questions to Coq about the libraries that it has loaded. Names in the answers are full names.
-module(coq2beam_query).
-export([libraries/1, locate/2, exists/3, signature/2, constructors/2, inductive/2]).
-export([inductives/2, directed_constants/1, anchor/2, has_body/2, is_assumption/2]).
-export_type([kind/0, inductive/0]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_names, [join/1, last/1, parts/1]).
-import(coq2beam_os, [find/2]).

-type coq() :: coq2beam_coqtop:coq().
-type kind() :: type | proof | value.

%% `fields` names all of a record's fields, the erased ones too.
-type inductive() :: #{
    name := string(),
    constructors := [string()],
    coinductive := boolean(),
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
    Definition = tell(Coq, ["Print ", Name]),
    Constructors = constructors(Coq, Name),
    #{
        name => Name,
        constructors => Constructors,
        coinductive => find("^(?:\\w+ )*(CoInductive) ", Definition) =/= [],
        fields => fields(Coq, Constructors, Definition)
    }.

%% Coq 8.16 prints a recursive record as a plain inductive type. Its fields are then those arguments
%% of the constructor that have a projection.
-spec fields(coq(), [string()], string()) -> [string()].
fields(Coq, [Constructor], Definition) ->
    Short = "\\Q" ++ last(Constructor) ++ "\\E",
    case find(":=\\s+" ++ Short ++ "\\s+({ .*)", Definition) of
        [[Braces] | _] ->
            lists:append(find("(?:^{|;) +(\\S+) :[:>]* ", Braces));
        [] ->
            [
                Field
             || [Arguments] <- find("^Arguments (?:\\S+\\.)?" ++ Short ++ "( .*)", Definition),
                [Field] <- find("[ ([{]([\\w']+)", Arguments),
                exists(Coq, "Constant", sibling(Constructor, Field))
            ]
    end;
fields(_, _, _) ->
    [].

%% The informative inductive types of these libraries.
-spec inductives(coq(), [string()]) -> [string()].
inductives(_, []) ->
    [];
inductives(Coq, Libraries) ->
    Search = "Search [headconcl:Set | headconcl:Type] inside",
    Output = tell(Coq, lists:join(" ", [Search | Libraries])),
    visible(Coq, "Inductive", find("^(\\S+)$", Output)).

%% The constants that have an extraction directive, or at least an inlining hint.
-spec directed_constants(coq()) -> [string()].
directed_constants(Coq) ->
    visible(Coq, "Constant", find("^ +(\\S+)$", tell(Coq, "Print Extraction Inline"))).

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
