%% Tells directives that were written for OCaml or Haskell from those meant for Erlang.
-module(coq2beam_foreign).
-export([suspects/2, is_erlang/1, is_erlang_type/1, is_foreign_type/3]).

-import(coq2beam_dump, [is_ordinary/1]).

-type session() :: coq2beam_extract:session().

%% A builtin, the start of a foreign call, a template, or what the translator takes for an axiom.
-define(ERLANG_TEXT, "^\\s*(%|('[^']*'|[\\w.@]+)[:~](?!:)|assert false\\s*$)|%0").

%% A builtin constructor, an atom with or without quotes, or nothing for a bare tuple.
-define(ERLANG_TAG, "^(%?[\\pL_][\\pL\\w'?!-]*|'[^'\\\\]*'|)$").

%% The libraries whose dumps show signs of foreign directives.
-spec suspects(session(), [coq2beam_dump:declaration()]) -> [string()].
suspects(Session, Dump) ->
    Index = coq2beam_dump:index(Dump),
    Confused = lists:any(fun(Declaration) -> is_confused(Declaration, Index) end, Dump),
    Files = [File || #{file := File} = D <- Dump, Confused orelse looks_foreign(Session, D)],
    lists:flatmap(fun(File) -> coq2beam_extract:libraries(Session, File) end, lists:usort(Files)).

-spec looks_foreign(session(), coq2beam_dump:declaration()) -> boolean().
looks_foreign(Session, #{kind := inductive, name := Name, constructors := Constructors} = Type) ->
    IsQualified = fun(Tag) -> lists:member($., Tag) andalso is_ordinary(Type#{name := Tag}) end,
    is_foreign_type(Session, Name, [Tag || {Tag, _} <- Constructors, not IsQualified(Tag)]);
looks_foreign(_, #{kind := alias, name := Name} = Type) ->
    not (is_erlang(Name) orelse is_erlang_type(Name) orelse is_ordinary(Type));
looks_foreign(_, #{name := Name, body := Body} = Constant) ->
    not is_erlang(Name) andalso (Body =:= unused orelse not is_ordinary(Constant)).

%% Text such as `succ` looks like an ordinary name, and shows only by the harm that it does: a name
%% that stands for nothing, or for two things.
-spec is_confused(coq2beam_dump:declaration(), coq2beam_dump:index()) -> boolean().
is_confused(#{mentions := Mentions} = Declaration, Index) ->
    IsUnclear = fun(Name) ->
        case coq2beam_dump:resolve({term, Name}, Declaration, Index) of
            [] -> true;
            [_] -> false;
            Several -> lists:any(fun coq2beam_dump:is_ordinary/1, Several)
        end
    end,
    lists:any(IsUnclear, [Name || {global, Name} <- Mentions]) andalso is_ordinary(Declaration).

%% Whether a constant's text is meant for the translator, which will judge its details.
-spec is_erlang(string()) -> boolean().
is_erlang(Text) -> matches(Text, ?ERLANG_TEXT).

%% For an abstract type a plain word, such as `pid` or `port()`, is good for Erlang too.
-spec is_erlang_type(string()) -> boolean().
is_erlang_type(Text) -> matches(Text, "^\\w+(\\(\\))?$").

%% ExtrOcamlBasic's bool and option are good Erlang too, so they are foreign only if it is loaded.
-spec is_foreign_type(session(), string(), [string()]) -> boolean().
is_foreign_type(#{libraries := Libraries}, Name, Tags) when
    {Name, Tags} =:= {"bool", ["true", "false"]}; {Name, Tags} =:= {"option", ["Some", "None"]}
->
    lists:any(fun(Library) -> matches(Library, "\\.ExtrO[Cc]aml") end, Libraries);
is_foreign_type(_, Name, Tags) ->
    lists:member($*, Name) orelse not lists:all(fun(Tag) -> matches(Tag, ?ERLANG_TAG) end, Tags).

-spec matches(string(), string()) -> boolean().
matches(Text, Pattern) -> re:run(Text, Pattern, [unicode, {capture, none}]) =:= match.
