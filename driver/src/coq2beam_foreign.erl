%% Finds the libraries whose directives must be looked at: those that may be for another language,
%% and those whose texts do not tell one declaration from another.
-module(coq2beam_foreign).
-export([suspects/2, is_foreign/2]).

-type session() :: coq2beam_extract:session().
-type declaration() :: coq2beam_dump:declaration().

-spec suspects(session(), [declaration()]) -> [string()].
suspects(Session, Dump) ->
    Doubtful = [D || D <- Dump, looks_foreign(Session, D)] ++ namesakes(Session, Dump),
    Files = lists:usort([File || #{file := File} <- Doubtful]),
    lists:usort(lists:flatmap(fun(File) -> coq2beam_extract:libraries(Session, File) end, Files)).

%% ExtrOcamlBasic's bool and option are good Erlang too, so they are foreign only if it is loaded.
-spec is_foreign(session(), declaration()) -> boolean().
is_foreign(#{libraries := Libraries}, #{name := Name, tags := Tags, directive := erlang}) when
    {Name, Tags} =:= {"bool", ["true", "false"]}
->
    uses_ocaml(Libraries);
is_foreign(#{libraries := Libraries}, #{name := "option", tags := ["Some", "None"]}) ->
    uses_ocaml(Libraries);
is_foreign(_, #{kind := term, directive := none}) ->
    true;
is_foreign(_, #{directive := Directive}) ->
    Directive =:= other.

-spec uses_ocaml([string()]) -> boolean().
uses_ocaml(Libraries) -> coq2beam_os:find("\\.ExtrO[Cc]aml", lists:join(" ", Libraries)) =/= [].

%% A text such as `succ` reads like a name of Coq's. It shows by not being qualified, or by what Coq
%% has left out of the dump because of it.
-spec looks_foreign(session(), declaration()) -> boolean().
looks_foreign(Session, #{kind := term, directive := none} = Term) ->
    case Term of
        #{mentioned := bare} -> true;
        #{body := unused} -> true;
        #{body := axiom, mentioned := locally} ->
            coq2beam_extract:namesakes(Session, "Constant", Term) =:= [];
        #{mentions := Mentions} -> lists:keymember(missing, 1, Mentions)
    end;
looks_foreign(_, #{kind := alias, directive := none, mentioned := Mentioned}) ->
    Mentioned =:= bare;
looks_foreign(_, #{directive := none, mentioned := qualified}) ->
    false;
looks_foreign(Session, Declaration) ->
    is_foreign(Session, Declaration).

%% The declarations that may have a directive, and whose spelling another has too. That is harmless
%% if the other is an ordinary one in an earlier file, which cannot mention them.
-spec namesakes(session(), [declaration()]) -> [declaration()].
namesakes(Session, Dump) ->
    Spellings = [
        {{Space, Spelled}, Declaration}
     || #{directive := Directive} = Declaration <- Dump,
        Directive =/= builtin,
        {Space, Spelled} <- spellings(Declaration)
    ],
    Groups = maps:groups_from_list(fun({Key, _}) -> Key end, fun({_, D}) -> D end, Spellings),
    [
        One
     || [_, _ | _] = Group <- maps:values(Groups),
        One <- Group,
        lists:any(fun(Other) -> may_be_taken_for(Session, One, Other) end, Group -- [One])
    ].

-spec spellings(declaration()) -> [{term | type | constructor, string()}].
spellings(#{kind := term, spelled := Spelled}) ->
    [{term, Spelled}];
spellings(#{spelled := Spelled, constructors := Constructors}) ->
    [{type, Spelled} | [{constructor, Name} || {Name, _} <- Constructors]].

-spec may_be_taken_for(session(), declaration(), declaration()) -> boolean().
may_be_taken_for(_, #{file := File}, #{file := File}) ->
    true;
may_be_taken_for(_, #{directive := none, mentioned := qualified}, _) ->
    false;
may_be_taken_for(Session, #{directive := none, mentioned := locally} = One, Other) ->
    lists:min(positions(Session, One)) =< lists:max(positions(Session, Other));
may_be_taken_for(_, _, _) ->
    true.

%% In the order of loading. The conversation's own file is the last.
-spec positions(session(), declaration()) -> [pos_integer(), ...].
positions(#{libraries := Libraries} = Session, #{file := File}) ->
    Own = coq2beam_extract:libraries(Session, File),
    [N || {N, Library} <- lists:enumerate(Libraries), lists:member(Library, Own)] ++
        [length(Libraries) + 1 || Own =:= []].
