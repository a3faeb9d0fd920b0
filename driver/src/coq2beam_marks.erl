%% Directives that undo a directive. Coq cannot forget one, so it is replaced by a mark, and the
%% dumps are then rewritten to read as if there had been none:
%%
%%     #7 Z.add                 becomes the name's own spelling, in whichever file declares it;
%%     =Coq2beam.Copy1.total    becomes a mention of that copy of a constant.
-module(coq2beam_marks).
-export([own/3, copy/1, restore/2]).

-import(coq2beam_names, [join/1, to_dump/2]).

-type dump() :: [coq2beam_dump:declaration()].

%% The file that declares each mark.
-type homes() :: #{string() => string()}.

%% The groups are the start of a term's declaration, if this is one, and the mark.
-define(MARK,
    "(\"(?:decl:term|fixgroup:item)\",\\s+|)\"name\": \"(#\\d+ [^\"]+|=Coq2beam\\.[^\"]+)\""
).

-spec own(coq2beam_extract:session(), upper | lower, string()) -> string().
own(Session, Case, Name) ->
    {_, Path} = coq2beam_extract:within(Session, Name),
    Modules = [to_dump(upper, Module) || Module <- lists:droplast(Path)],
    Number = integer_to_list(erlang:unique_integer([positive])),
    "#" ++ Number ++ " " ++ join(Modules ++ [to_dump(Case, lists:last(Path))]).

-spec copy(string()) -> string().
copy(Dumped) -> "=" ++ Dumped.

%% Rewrites the session's dump files, and returns what they then declare.
-spec restore(coq2beam_extract:session(), dump()) -> dump().
restore(#{dir := Dir}, Dump) ->
    Homes = maps:from_list([
        {Name, File}
     || #{file := File} = Declaration <- Dump,
        [First | _] = Name <- coq2beam_dump:names(Declaration),
        First =:= $# orelse First =:= $=
    ]),
    case map_size(Homes) of
        0 ->
            Dump;
        _ ->
            lists:foreach(fun(Path) -> restore_file(Path, Homes) end, coq2beam_dump:files(Dir)),
            coq2beam_dump:read(Dir)
    end.

-spec restore_file(file:filename(), homes()) -> ok.
restore_file(Path, Homes) ->
    Pieces = re:split(coq2beam_os:read(Path), ?MARK),
    coq2beam_os:write(Path, restore_pieces(Pieces, filename:basename(Path, ".json"), Homes)).

-spec restore_pieces([binary()], string(), homes()) -> iolist().
restore_pieces([Before, Declaration, Mark | Rest], File, Homes) ->
    Name = unicode:characters_to_binary(name(binary_to_list(Mark), Declaration, File, Homes)),
    [Before, Declaration, "\"name\": \"", Name, $" | restore_pieces(Rest, File, Homes)];
restore_pieces([End], _, _) ->
    [End].

-spec name(string(), binary(), string(), homes()) -> string().
name("=" ++ Copy, <<>>, _, _) ->
    Copy;
name("=" ++ _, _Declaration, _, _) ->
    %% What is left of the original becomes an axiom that nothing mentions.
    "assert false";
name(Mark, _, File, Homes) ->
    [_, Name] = string:split(Mark, " "),
    %% Only the body of a directed constant can mention what no file declares, and it is not used.
    Home = maps:get(Mark, Homes, File),
    case Home =:= File andalso coq2beam_names:is_identifier(Name) of
        true -> Name;
        false -> join([coq2beam_names:raise(Home), Name])
    end.
