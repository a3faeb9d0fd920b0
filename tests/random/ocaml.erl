%% Measures sized programs in OCaml, written as Coq's extraction writes them with `int` for nat: a stream's
%% constructor is lazy.
-module(ocaml).
-export([costs/3]).

%% Gives {Export, [{Size, Answer, Calls, LiveWords}]} for each export: see meter.ml.
costs(Source, Exports, Folder) ->
    Program = filename:join(Folder, "subject.ml"),
    {ok, Meter} = file:read_file(filename:join(os:getenv("RANDOM_TESTS"), "meter.ml")),
    Definitions = [["let rec ", name(Name), " = ", text(Body), "\n"]
                   || [define, Name, Body] <- sexp:needed(Source, [{Export, size} || Export <- Exports]),
                      hd(Body) =/= error],
    Runs = [["let () = report ", name(Export), "\n"] || Export <- Exports],
    ok = file:write_file(Program, [Meter, Definitions, Runs]),
    Binary = filename:join(Folder, "subject"),
    {Status, Complaint} = compare:execute("ocamlopt", ["-w", "-a", "-o", Binary, Program]),
    Status =:= 0 orelse error({ocamlopt, binary_to_list(Complaint)}),
    {0, Output} = compare:execute(Binary, []),
    lists:zip(Exports, [[list_to_tuple(Row) || Row <- Rows] || Rows <- sexp:read(Output)]).

name('%Nat.add') -> "(+)";
name('%Nat.mul') -> "( * )";
name('%Nat.modulo') -> "(mod)";
name('%Nat.max') -> "Int.max";
name('%Nat.eqb') -> "Int.equal";
name('_') -> "_";
name(Name) -> ["v_", atom_to_list(Name)].

text(Integer) when is_integer(Integer) ->
    integer_to_list(Integer);
text(Name) when is_atom(Name) ->
    name(Name);
text(Form) ->
    [$(, compound(Form), $)].

compound([Lambda, Parameters, Body]) when Lambda =:= lambda; Lambda =:= lambdas ->
    ["fun ", lists:join($\s, lists:map(fun name/1, Parameters)), " -> tick (); ", text(Body)];
compound(['let', [[Name, Value]], Body]) ->
    ["let ", name(Name), " = ", text(Value), " in ", text(Body)];
compound([letrec, [[Name, Value]], Body]) ->
    ["let rec ", name(Name), " = ", text(Value), " in ", text(Body)];
compound(['|(\\|\\|)|', A, B]) ->
    [text(A), " || ", text(B)];
compound(['|(&&)|', A, B]) ->
    [text(A), " && ", text(B)];
compound([match, Subject, [['%O'], Zero], [['%S', Name], Other]]) ->
    ["match ", text(Subject), " with 0 -> ", text(Zero), " | n -> let ", name(Name), " = n - 1 in ", text(Other)];
compound([match, Subject | Branches]) ->
    ["match ", text(Subject), " with",
     [[" | ", constructor(C, lists:map(fun name/1, Names)), " -> ", text(Body)] || [[C | Names], Body] <- Branches]];
compound(['`', Constructor | Fields]) ->
    constructor(Constructor, lists:map(fun text/1, Fields));
compound(Application) ->
    lists:join($\s, lists:map(fun text/1, Application)).

constructor('%true', []) -> "true";
constructor('%false', []) -> "false";
constructor('%O', []) -> "0";
constructor('%S', [N]) -> [N, " + 1"];
constructor('%pair', [A, B]) -> [$(, A, $,, B, $)];
constructor('Nil', []) -> "[]";
constructor('Cons', [Head, Tail]) -> [Head, " :: ", Tail];
constructor('Next', [Head, Tail]) -> ["lazy (Next (", Head, $,, Tail, "))"].
