%% The documentation of a module and of its roots, in Markdown: the coqdoc comment that stands before
%% each definition, and its type as Coq prints it.
-module(coq2beam_docs).
-export([forms/4, chunk/1]).

-type root() :: coq2beam_roots:root().
-type session() :: coq2beam_extract:session().
-type mirror() :: coq2beam_mirror:mirror().
-type form() :: [string(), ...].

%% Each coqdoc comment, by the line and the name of the definition that follows it. The key of one
%% that opens the file, and is about no definition, is `file`.
-type comments() :: #{{pos_integer(), binary()} | file => binary()}.

-define(DEFINITION,
    "\\A(?:\\s|#\\[[^]]*\\]|(?:Local|Global|Program|Polymorphic|Monomorphic)\\s)*+"
    "((?:[A-Z]\\w+|with)\\??\\s+)([\\w'\\x80-\\xff]+)"
).
-define(PREAMBLE, "\\A\\s*(?:\\z|(?:From|Require|Import|Export|Set|Unset|Open|Section)\\s)").

%% The `doc` forms for the translator. Lines are the `source` forms, which say where the roots are.
-spec forms(session(), mirror(), [root()], Lines :: [form()]) -> [form()].
forms(Session, #{needs := Needs} = Mirror, Roots, Lines) ->
    Sources = maps:from_list([{coq2beam_mirror:library(S, Mirror), S} || S <- maps:keys(Needs)]),
    Library = fun(#{name := Name}) -> element(1, coq2beam_extract:within(Session, Name)) end,
    Main = coq2beam_mirror:library(Mirror),
    Wanted = maps:with([Main | lists:map(Library, Roots)], Sources),
    Comments = maps:map(fun(_, Source) -> comments(coq2beam_mirror:pieces(Source, Mirror)) end, Wanted),
    [["doc", "*", markdown(Comment)] || #{Main := #{file := Comment}} <- [Comments]] ++
        [
            ["doc", Key, about(Root, maps:get(Library(Root), Comments, #{}), Lines) ++ type(Session, Root)]
         || #{kind := value, dumped := Key} = Root <- Roots
        ].

%% The documentation of a module in Erlang source, as the contents of its file in doc/chunks. That is
%% where `h` looks on OTP 25 and 26, whose erlc ignores -doc.
-spec chunk(file:filename()) -> binary().
chunk(File) ->
    {ok, Forms} = epp:parse_file(File, []),
    Exports = [Export || {attribute, _, export, Listed} <- Forms, Export <- Listed],
    Specs = [Spec || {attribute, _, spec, {F, _}} = Spec <- Forms, lists:member(F, Exports)],
    Types = [Type || {attribute, _, type, _} = Type <- Forms],
    term_to_binary(core2beam:docs(texts(Forms), Specs ++ Types)).

%% Before OTP 27, the ?DOC of a function is a -compile.
-spec texts([tuple()]) -> [core2beam:text()].
texts([{attribute, _, moduledoc, Text} | Forms]) ->
    [{module, string:trim(Text)} | texts(Forms)];
texts([{attribute, Line, compile, {doc, Text}} | Forms]) ->
    texts([{attribute, Line, doc, Text} | Forms]);
texts([{attribute, _, doc, Text} | Forms]) ->
    {value, {function, _, Name, _, Clauses}} = lists:search(fun(F) -> element(1, F) =:= function end, Forms),
    {clause, _, Patterns, _, _} = lists:last(Clauses),
    [{{Name, lists:map(fun parameter/1, Patterns)}, string:trim(Text)} | texts(Forms)];
texts([_ | Forms]) ->
    texts(Forms);
texts([]) ->
    [].

-spec parameter(tuple()) -> string().
parameter({var, _, Name}) -> atom_to_list(Name);
parameter(_) -> "_".

%% A heading belongs to the file, and not to the definition that happens to follow it.
-spec about(root(), comments(), [form()]) -> string().
about(#{name := Name, dumped := Key}, Comments, Lines) ->
    Own = unicode:characters_to_binary(coq2beam_names:last(Name)),
    lists:append([
        Text ++ "\n\n"
     || ["source", Same, _, Line] <- Lines,
        Same =:= Key,
        {ok, Comment} <- [maps:find({list_to_integer(Line), Own}, Comments)],
        [_ | _] = Text <- [markdown(re:replace(Comment, "\\A\\s*\\*{1,4} .*", "", [{return, binary}]))]
    ]).

%% The session has imported nothing, so Coq puts its file before each name. A reader knows `Z`
%% better than `BinNums.Z`, but a bare `t` would say nothing.
-spec type(session(), root()) -> string().
type(#{coq := Coq, libraries := Libraries}, #{name := Name}) ->
    Answer = coq2beam_coqtop:tell(Coq, ["Check @", Name]),
    [[Type] | _] = coq2beam_os:find("(?s)^\\s+: (.*)", Answer) ++ [["_"]],
    Files = lists:map(fun coq2beam_names:last/1, Libraries),
    Shorten = fun(Word) ->
        case string:split(Word, ".") of
            [File, [_ | _] = Rest] when Rest =/= "t" -> hd([Rest || lists:member(File, Files)] ++ [Word]);
            _ -> Word
        end
    end,
    Words = re:split(string:trim(Type), "([\\s()\\[\\]{},@%]+)", [unicode, {return, list}]),
    Shown = re:replace(lists:map(Shorten, Words), "\\s+", " ", [global, unicode]),
    unicode:characters_to_list(["In Coq:\n\n    ", coq2beam_names:last(Name), " : ", Shown]).

-spec comments([{Code :: binary(), Prose :: binary()}]) -> comments().
comments(Pieces) -> maps:from_list(comments(Pieces, 1, at_start)).

-spec comments([{binary(), binary()}], pos_integer(), at_start | later) -> [tuple()].
comments([{Code, Prose}, {Next, _} = Piece | Rest], Start, Where) ->
    Line = Start + breaks(Code) + breaks(Prose),
    IsFirst = Where =:= at_start andalso re:run(Code, "\\A(?:\\xEF\\xBB\\xBF)?\\s*\\z") =/= nomatch,
    case re:run(Prose, "\\A\\(\\*\\*(?=\\s)(.*)\\*\\)\\z", [dotall, {capture, [1], binary}]) of
        {match, [Comment]} ->
            [{Key, Comment} || Key <- subject(Next, Line, IsFirst)] ++ comments([Piece | Rest], Line, later);
        nomatch ->
            comments([Piece | Rest], Line, if IsFirst -> at_start; true -> later end)
    end;
comments(_, _, _) ->
    [].

%% What a comment is about, given the code that follows it from this line on.
-spec subject(binary(), pos_integer(), IsFirst :: boolean()) -> [{pos_integer(), binary()} | file].
subject(Code, Line, IsFirst) ->
    case {IsFirst andalso re:run(Code, ?PREAMBLE) =/= nomatch, re:run(Code, ?DEFINITION)} of
        {true, _} -> [file];
        {_, {match, [_, {At, _}, Name]}} -> [{Line + breaks(binary:part(Code, 0, At)), binary:part(Code, Name)}];
        {_, nomatch} -> []
    end.

-spec breaks(binary()) -> non_neg_integer().
breaks(Text) -> length(binary:matches(Text, <<"\n">>)).

%% coqdoc's lists and emphasis are Markdown's already.
-spec markdown(binary()) -> string().
markdown(Comment) ->
    Text = replace(coq2beam_os:text(Comment), "\\(\\*(?:[^(*]|(?R)|\\*(?!\\))|\\()*+\\*\\) ?|[\\x00\\r]", ""),
    Block = "(?s)\\s*^[ \\t]*(?:\\[\\[|<<)[ \\t]*\\n(.*?)\\n[ \\t]*(?:\\]\\]|>>)",
    Paragraphs = [
        Paragraph
     || [Prose | Code] <- re:split(Text, Block, [unicode, multiline, group, {return, list}]),
        [_ | _] = Paragraph <- [prose(Prose) | [indented(Lines) || Lines <- Code]]
    ],
    lists:append(lists:join("\n\n", Paragraphs)).

-spec prose(string()) -> string().
prose(Text) ->
    [First | Others] = string:split(string:trim(Text), "\n", all),
    Flush = lists:append(lists:join("\n", [First | dedented(Others)])),
    Quoted = replace(Flush, "\\[((?:[^][]|\\[(?1)\\])*+)\\]|<<(.*?)>>", "`\\1\\2`"),
    Heading = fun(Level, Rest) ->
        replace(Rest, "^\\*{" ++ integer_to_list(Level) ++ "} ", lists:duplicate(Level, $#) ++ " ")
    end,
    lists:foldl(Heading, Quoted, [1, 2, 3, 4]).

-spec indented(string()) -> string().
indented(Code) -> lists:append(lists:join("\n", ["    " ++ L || L <- dedented(string:split(Code, "\n", all))])).

-spec dedented([string()]) -> [string()].
dedented(Lines) ->
    Margins = [length(Line) - length(Rest) || Line <- Lines, [_ | _] = Rest <- [string:trim(Line, leading)]],
    [lists:nthtail(lists:min([length(Line) | Margins]), Line) || Line <- Lines].

-spec replace(string(), string(), string()) -> string().
replace(Text, Pattern, New) -> re:replace(Text, Pattern, New, [global, unicode, multiline, {return, list}]).
