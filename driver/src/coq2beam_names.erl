%% Coq's names, and their spelling in per-file dumps, where the type `Z` is `coq_Z`, the constructor
%% `xI` is `Coq_xI`, and `λ` is `_UU03bb_`.
-module(coq2beam_names).
-export([is_identifier/1, is_qualified_name/1, parts/1, join/1, last/1]).
-export([to_dump/2, unescape/1, raise/1]).

-spec is_identifier(string()) -> boolean().
is_identifier(Name) ->
    re:run(Name, "\\A[\\pL_][\\pL\\pN\\pM_']*\\z", [unicode, {capture, none}]) =:= match.

-spec is_qualified_name(string()) -> boolean().
is_qualified_name(Name) -> lists:all(fun is_identifier/1, parts(Name)).

-spec parts(string()) -> [string(), ...].
parts(Name) -> string:split(Name, ".", all).

-spec join([string()]) -> string().
join(Parts) -> lists:append(lists:join(".", [Part || Part <- Parts, Part =/= ""])).

-spec last(string()) -> string().
last(Name) -> lists:last(parts(Name)).

%% Modules and constructors are `upper`; terms and types are `lower`.
-spec to_dump(upper | lower, string()) -> string().
to_dump(Case, Identifier) ->
    [First | _] = Ascii = escape(Identifier),
    {Prefix, Fits} =
        case Case of
            upper -> {"Coq_", First >= $A andalso First =< $Z};
            lower -> {"coq_", First < $A orelse First > $Z}
        end,
    case Fits andalso not lists:prefix(Prefix, Ascii) of
        true -> Ascii;
        false -> Prefix ++ Ascii
    end.

-spec escape(string()) -> string().
escape("_UU" ++ Rest) -> "_UUU" ++ escape(Rest);
escape([Char | Rest]) when Char < 128 -> [Char | escape(Rest)];
escape([Char | Rest]) ->
    Digits = string:pad(string:lowercase(integer_to_list(Char, 16)), 4, leading, $0),
    lists:flatten(["_UU", Digits, "_"]) ++ escape(Rest);
escape([]) -> [].

-spec unescape(string()) -> string().
unescape("_UUU" ++ Rest) -> "_UU" ++ unescape(Rest);
unescape("_UU" ++ Rest) ->
    [Digits, After] = string:split(Rest, "_"),
    [list_to_integer(Digits, 16) | unescape(After)];
unescape([Char | Rest]) -> [Char | unescape(Rest)];
unescape([]) -> [].

%% With a capital first letter: a constructor's tag, or a file as a qualifier.
-spec raise(string()) -> string().
raise([First | Rest]) when First >= $a, First =< $z -> [First - $a + $A | Rest];
raise(Identifier) -> Identifier.
