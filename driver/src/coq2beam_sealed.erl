%% Finds out about the inductive types inside sealed modules. Coq answers no question about those,
%% but its OCaml extraction keeps the modules and shows what each type is:
%%
%%     module M =
%%      struct
%%       type t = __t Lazy.t               coinductive
%%       and __t = Base.t =                a copy of Base.t
%%       type box = nat
%%         (* singleton inductive ... *)   unboxed
%%       type p = { x : nat; y : nat }     a record
%%       module N = Base                   an alias
%%       module P = F(Base)                as in the body of F
-module(coq2beam_sealed).
-export([survey/2, type/3]).
-export_type([survey/0, facts/0]).

-import(coq2beam_os, [find/2]).

%% A file, the modules in it, and perhaps a type.
-type path() :: [string()].

%% What is declared at each path. A mention is a path as written, with its scope.
-opaque survey() :: #{
    {module, path()} => own | {alias | applied, mention()},
    {type, path()} => #{coinductive | unboxed => true, copy => mention(), fields => [string()]},
    {opened, string()} => [string()]
}.
-type mention() :: {Written :: path(), Scope :: path()}.

%% `original` is the path of the type that this is a copy of, or its own, if that is known.
-type facts() :: #{
    coinductive := boolean(), unboxed => boolean(), original => path(), fields => [string()]
}.

%% Extracts these names once more.
-spec survey(coq2beam_extract:session(), [string()]) -> survey().
survey(#{coq := Coq} = Session, Names) ->
    Folder = coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = coq2beam_coqtop:tell(Coq, "Extraction Language OCaml"),
        %% So that a type is known by its name, not by the text of its directive.
        _ = coq2beam_coqtop:tell(Coq, "Reset Extraction Inline"),
        coq2beam_extract:run(Session, Names)
    end),
    Read = fun(Name, Survey) ->
        File = coq2beam_names:raise(filename:basename(Name, ".ml")),
        Text = coq2beam_os:text(coq2beam_os:read(filename:join(Folder, Name))),
        Opened = lists:reverse(lists:append(find("^open (\\S+)", Text))),
        Lines = find("^( *)((?:module|type|and|\\(\\* singleton) .*)", unwrap_records(Text)),
        read(Lines, [{-1, File}], none, Survey#{{module, [File]} => own, {opened, File} => Opened})
    end,
    lists:foldl(Read, #{}, filelib:wildcard("*.ml", Folder)).

%% Puts the fields of each record on the line of its name.
-spec unwrap_records(string()) -> string().
unwrap_records(Text) ->
    Break = "\\n *(?=[^{}=]*}|{ [^{}=]*})",
    re:replace(Text, Break, " ", [global, unicode, {return, list}]).

%% Open has the indentation and the name of each module that the last line was in, innermost first.
-spec read([[string()]], [{integer(), string()}], Last :: path() | none, survey()) -> survey().
read([], _, _, Survey) ->
    Survey;
read([[_, "(*" ++ _] | Lines], Open, Last, Survey) ->
    read(Lines, Open, Last, note(Last, #{unboxed => true}, Survey));
read([[Indent, Line] | Lines], Open, _, Survey) ->
    Outer = [Module || {Depth, _} = Module <- Open, Depth < length(Indent)],
    %% Coq wraps a declaration in a module Coq__1 where something else would hide its name.
    Scope = [Name || {_, Name} <- lists:reverse(Outer), find("^(Coq__\\d+)$", Name) =:= []],
    Module = find("^module (type )?(\\S+) =(?: (?!struct|functor)([\\w'.]+)(\\(?))?", Line),
    Type = find("^(?:type|and) (?:'\\S+ |\\(.*?\\) )?(\\S+) =(.*)", Line),
    case {Module, Type} of
        {[["type ", Name | _]], _} ->
            read(Lines, [{length(Indent), "type " ++ Name} | Outer], none, Survey);
        {[["", Name | Body]], _} ->
            More = Survey#{{module, Scope ++ [plain(Name)]} => module_body(Body, Scope)},
            read(Lines, [{length(Indent), plain(Name)} | Outer], none, More);
        {_, [[Name, Body]]} ->
            %% The cells of a coinductive type t are a second type, __t.
            Bare = Scope ++ [plain(string:slice(Name, 2))],
            Path =
                case {Name, Survey} of
                    {"__" ++ _, #{{type, Bare} := #{coinductive := true}}} -> Bare;
                    _ -> Scope ++ [plain(Name)]
                end,
            Copy = find("^ (?:'\\S+ |\\(.*?\\) )?([\\w'.]+) =", Body),
            Facts =
                [{copy, {written(Original), Scope}} || [Original] <- Copy] ++
                    [{fields, fields(Name, Braces)} || [Braces] <- find("= ({ .*)", "=" ++ Body)] ++
                    [{coinductive, true} || lists:suffix("__" ++ Name ++ " Lazy.t", Body)],
            read(Lines, Outer, Path, note(Path, maps:from_list(Facts), Survey));
        _ ->
            read(Lines, Outer, none, Survey)
    end.

%% OCaml calls the field `_` of a type t by its position, as in t__3.
-spec fields(string(), string()) -> [string()].
fields(Type, Braces) ->
    Name = fun(Field) ->
        case find("^\\Q" ++ Type ++ "\\E__\\d+$()", Field) of
            [] -> coq2beam_names:unescape(plain(Field));
            _ -> "_"
        end
    end,
    [Name(Field) || [Field] <- find("[{;] +(\\S+) +:", Braces)].

-spec module_body([string()], path()) -> own | {alias | applied, mention()}.
module_body([Target, "("], Scope) -> {applied, {written(Target), Scope}};
module_body([[_ | _] = Target | _], Scope) -> {alias, {written(Target), Scope}};
module_body(_, _) -> own.

-spec note(path() | none, map(), survey()) -> survey().
note(Path, Facts, Survey) ->
    Survey#{{type, Path} => maps:merge(maps:get({type, Path}, Survey, #{}), Facts)}.

-spec written(string()) -> path().
written(Name) -> [plain(P) || P <- coq2beam_names:parts(Name), find("^(Coq__\\d+)$", P) =:= []].

%% OCaml has its own keywords, and so its own set of names that get a prefix.
-spec plain(string()) -> string().
plain("Coq__" ++ [Digit | _] = Name) when Digit >= $0, Digit =< $9 -> Name;
plain([C, $o, $q, $_ | [_ | _] = Rest]) when C =:= $c; C =:= $C -> Rest;
plain(Name) -> Name.

%% IsVisible tells whether Coq has a type at a path: one that has a directive is not printed. If the
%% type is not found, it may be any of the coinductive ones. To delay it in vain only costs time.
-spec type(path(), survey(), fun((path()) -> boolean())) -> facts().
type(Path, Survey, IsVisible) ->
    case follow(Path, Survey, IsVisible) of
        #{} = Facts ->
            maps:merge(#{coinductive => false, unboxed => false}, maps:remove(copy, Facts));
        unknown ->
            Lazy = [lists:last(P) || {{type, P}, #{coinductive := true}} <- maps:to_list(Survey)],
            IsAscii = lists:max(lists:last(Path)) < 128,
            MayBe = lists:member(lists:last(Path), Lazy) orelse (Lazy =/= [] andalso not IsAscii),
            #{coinductive => MayBe}
    end.

-spec follow(path(), survey(), fun((path()) -> boolean())) -> map() | unknown.
follow(Path, Survey, IsVisible) ->
    Follow = fun(Reference, Rest) ->
        case look_up(Reference, Rest, Survey, IsVisible) of
            [Found | _] -> follow(Found, Survey, IsVisible);
            [] -> unknown
        end
    end,
    Routes = [
        {Route, Rest}
     || Length <- lists:seq(1, length(Path) - 1),
        {Module, Rest} <- [lists:split(Length, Path)],
        #{{module, Module} := {_, _} = Route} <- [Survey]
    ],
    case {Survey, Routes} of
        {_, [{{alias, Module}, Rest} | _]} ->
            Follow(Module, Rest);
        {_, [{{applied, Functor}, Rest} | _]} ->
            applied(Follow(Functor, Rest), look_up(Functor, Rest, Survey, IsVisible), Path);
        {#{{type, Path} := #{copy := Original} = Facts}, []} ->
            Found = Follow(Original, []),
            maps:merge(Facts, maps:from_list([{original, O} || #{original := O} <- [Found]]));
        {#{{type, Path} := Facts}, []} ->
            Facts#{original => Path};
        {_, []} ->
            hd([#{original => Path} || IsVisible(Path)] ++ [unknown])
    end.

%% Each application of a functor has its own instance of the types that the functor declares.
%% Its copies of other types depend on the argument, and are not followed.
-spec applied(map() | unknown, InFunctor :: [path()], path()) -> map() | unknown.
applied(#{original := Own} = Facts, [Own | _], Path) -> Facts#{original := Path};
applied(#{} = Facts, _, _) -> maps:remove(original, Facts);
applied(unknown, _, _) -> unknown.

-spec look_up(mention(), path(), survey(), fun((path()) -> boolean())) -> [path()].
look_up({[First | _] = Written, [File | _] = Scope}, Rest, Survey, IsVisible) ->
    Enclosing = [lists:sublist(Scope, N) || N <- lists:seq(length(Scope), 1, -1)],
    Opened = [[Other] || Other <- maps:get({opened, File}, Survey)],
    [
        Outer ++ Written ++ Rest
     || Outer <- Enclosing ++ Opened ++ [[]],
        case Written ++ Rest of
            [_] -> is_map_key({type, Outer ++ Written}, Survey) orelse IsVisible(Outer ++ Written);
            _ -> is_map_key({module, Outer ++ [First]}, Survey) orelse Outer =:= []
        end
    ].
