%% Asks Coq which recursive functions are cofixpoints. A dump prints them like fixpoints, so the
%% translator goes by the type that they build, and a cast can hide that type.
-module(coq2beam_cofix).
-export([forms/2]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_os, [find/2]).

-type declaration() :: coq2beam_dump:declaration().

%% The forms of the translator's side file.
-spec forms(coq2beam_extract:session(), [declaration()]) -> [[string(), ...]].
forms(#{coq := Coq} = Session, Dump) ->
    _ = tell(Coq, "Set Printing All"),
    Printed = [
        {Term, Text}
     || Term <- recursive([Term || #{kind := term} = Term <- Dump]),
        [Name] <- [coq2beam_extract:namesakes(Session, "Constant", Term)],
        {ok, Text} <- [ask(Coq, ["Print Term ", Name])]
    ],
    _ = tell(Coq, "Unset Printing All"),
    [
        ["cofixpoints", Key | Names]
     || {#{key := Key, name := Own}, Text} <- Printed,
        [_ | _] = Names <- [cofixpoints(coq2beam_names:last(Own), Text)]
    ].

%% Those with a local recursion, and at least one of each group of recursive definitions.
-spec recursive([declaration()]) -> [declaration()].
recursive(Terms) ->
    Positions = maps:from_list([{Key, I} || {I, #{key := Key}} <- lists:enumerate(Terms)]),
    Files = maps:from_list([{Key, File} || #{key := Key, file := File} <- Terms]),
    [
        Term
     || {I, #{file := File, mentions := Mentions} = Term} <- lists:enumerate(Terms),
        Later <- [[K || {global, K} <- Mentions, maps:get(K, Positions, 0) >= I]],
        is_map_key(letrec, Term) orelse lists:any(fun(K) -> maps:get(K, Files) =:= File end, Later)
    ].

%% Extraction may renumber a name, and gives an outermost recursion that of its definition. A name
%% that could then be a fixpoint's is left out.
-spec cofixpoints(string(), string()) -> [string()].
cofixpoints(Own, Text) ->
    Names = fun(Keyword) -> lists:append(find("[\\s(]" ++ Keyword ++ "\\s+(\\S+)", Text)) end,
    case {Names("cofix"), Names("fix")} of
        {[], _} ->
            [];
        {Cofixpoints, []} ->
            lists:usort([Own | Cofixpoints]);
        {Cofixpoints, Fixpoints} ->
            Taken = lists:map(fun coq2beam_extract:stem/1, Fixpoints ++ Names("with")),
            [N || N <- lists:usort(Cofixpoints), not lists:member(coq2beam_extract:stem(N), Taken)]
    end.
