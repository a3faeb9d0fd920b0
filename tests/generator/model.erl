%% Coq's side of a call: text that makes Coq compute the observation that border.erl describes, as
%% a `term` of Model.v. Each inductive type gets a function that shows it, and one that reads it
%% if it can be a message.
-module(model).
-export([declarations/2, show/2, read/2, question/2, noise/0, answers/1, weight/1]).
-import(source, [call/2, number/1]).
-include("generator.hrl").

text(Type, World) -> coq_types:text(Type, World#world{copies = []}).

%%% Showing and reading

declarations(Data, World) ->
    Shown = [D || #data{indexed = false} = D <- Data],
    Blocks = [[D || #data{id = {M, _}} = D <- Shown, M == Module]
              || Module <- lists:usort([M || #data{id = {M, _}} <- Shown])],
    [[fixpoint([shower(D, World) || D <- Block]),
      fixpoint([reader(D, World) || coq_types:has(processes, World), #data{first_order = true} = D <- Block])]
     || Block <- Blocks].

fixpoint([]) -> "";
fixpoint(Definitions) -> ["Fixpoint ", lists:join("\nwith ", Definitions), ".\n"].

%% Recursion is on fuel, which serves mutual and nested types alike.
shower(#data{id = {Module, Name} = Id, parameters = Parameters} = Data, World) ->
    ["show_", Module, "_", Name, " (fuel : nat)",
     [[" (", P, " : Type) (show_", P, " : ", P, " -> term)"] || {var, P} <- Parameters],
     " (x : ", text({data, Id, Parameters}, World),
     ") {struct fuel} : term :=\n  match fuel with O => Items nil | S fuel => match x with",
     [begin
          Fields = [{["y", number(I)], Type} || {I, Type} <- lists:enumerate(Types)],
          Shown = [call(show(Type, World), [Field]) || {Field, Type} <- Fields, Type /= proof],
          [" | @", Module, ".", C, [" _" || _ <- Parameters], [[" ", Field] || {Field, _} <- Fields], " => ",
           case {Data#data.unboxed, border:native_form(Data, C)} of
               {true, _} -> Shown;
               {_, present} -> call("boxed", [term(nil), Shown]);
               {_, Tag} when Shown == [] -> term(Tag);
               {_, Tag} -> ["Tuple ", list([term(Tag) || Tag /= ''] ++ Shown)]
           end]
      end || {C, Types} <- Data#data.constructors], " end end"].

reader(#data{id = {Module, Name} = Id, parameters = Parameters} = Data, World) ->
    ["read_", Module, "_", Name, " (fuel : nat)",
     [[" (", P, " : Type) (read_", P, " : term -> option ", P, ")"] || {var, P} <- Parameters],
     " (x : term) {struct fuel} : option ", text({data, Id, Parameters}, World),
     " :=\n  match fuel with O => None | S fuel =>",
     [begin
          Parts = fun(First) -> [["(part ", number(I), " x)"] || I <- lists:seq(First, First + length(Types) - 1)] end,
          {Test, Fields} = case {Data#data.unboxed, border:native_form(Data, C)} of
                               {true, _} -> {"true", ["x"]};
                               {_, present} -> {["negb (same_atom ", term(nil), " x)"], [call("unboxed", [term(nil), "x"])]};
                               {_, Tag} when Types == [] -> {["same_atom ", term(Tag), " x"], []};
                               {_, ''} -> {["has_size ", number(length(Types)), " x"], Parts(0)};
                               {_, Tag} -> {["andb (has_size ", number(length(Types) + 1), " x) (same_atom ", term(Tag),
                                             " (part 0 x))"], Parts(1)}
                           end,
          [" if ", Test, " then ",
           lists:foldl(fun({Type, Field}, Built) -> call("and_field", [Built, call(read(Type, World), [Field])]) end,
                       ["(Some (@", Module, ".", C, [[" ", P] || {var, P} <- Parameters], "))"],
                       lists:zip(Types, Fields)), " else"]
      end || {C, Types} <- Data#data.constructors], " None end"].

show({function, Arguments, Result}, World) ->
    ["(fun f : ", text({function, Arguments, Result}, World), " => Items ",
     list([call(show(Result, World), [call("f", [sample(S, World) || S <- Samples])])
           || Samples <- samples:probes(Arguments, World)]), ")"];
show({opaque, Module, View}, World) -> ["(fun o => ", show(View, World), " (", Module, ".open o))"];
show({action, _, T}, World) -> call("show_process", ["noise", show(T, World)]);
show(Type, World) -> by_type("show_", fun show/2, Type, World).

read(Type, World) -> by_type("read_", fun read/2, Type, World).

by_type(Prefix, Inner, {list, T}, World) -> call([Prefix, "list"], [Inner(T, World)]);
by_type(Prefix, Inner, {data, {Module, Name}, Arguments}, World) ->
    call([Prefix, Module, "_", Name], ["fuel" | [[text(T, World), " ", Inner(T, World)] || T <- Arguments]]);
by_type(Prefix, _, {var, Name}, _) -> [Prefix, Name];
by_type(Prefix, _, Name, _) -> [Prefix, Name].

%%% Values

list(Items) -> ["[", lists:join("; ", Items), "]"].

term(N) when is_integer(N) -> ["(Int (", number(N), "))"];
term(Atom) when is_atom(Atom) -> ["(Atom ", number(weight(Atom)), ")"];
term(Tuple) when is_tuple(Tuple) -> ["(Tuple ", list([term(T) || T <- tuple_to_list(Tuple)]), ")"];
term(List) -> ["(Items ", list([term(T) || T <- List]), ")"].

%% As in Model.v, where an atom is its number. The modules that stand for structs come after the others.
weight(N) when is_integer(N) -> N;
weight(Atom) when is_atom(Atom) ->
    Place = length(lists:takewhile(fun(A) -> A /= Atom end, coq_programs:atoms())),
    case string:split(atom_to_list(Atom), "_", all) of
        ["M", Number | Twin] -> Place + 2 * list_to_integer(Number) + length(Twin);
        _ -> Place
    end;
weight(Tuple) when is_tuple(Tuple) -> weight(tuple_to_list(Tuple));
weight(List) -> lists:sum([1 + weight(Term) || Term <- List]).

noise() -> ["Definition noise := ", list([term(T) || T <- samples:noise()]), ".\n"].

sample({number, Type, N}, _) -> ["(", number(N), ")%", Type];
sample({term, Term}, _) -> term(Term);
sample({erased, Type}, World) -> coq_terms:term(Type, World, 0);
sample({list, T, Samples}, World) -> ["(", list([sample(S, World) || S <- Samples]), " : list ", text(T, World), ")"];
sample({constructor, {data, {Module, _}, Arguments}, Name, Samples}, World) ->
    ["(@", Module, ".", Name, [[" ", text(T, World)] || T <- Arguments], [[" ", sample(S, World)] || S <- Samples],
     ")"];
sample({function, Types, _, [Even, Odd]}, World) ->
    Arguments = [{["a", number(I)], Type} || {I, Type} <- lists:enumerate(Types)],
    ["(fun", coq_terms:binders(Arguments, fun(T) -> text(T, World) end), " => if Z.even (weight (Items ",
     list([call(show(Type, World), [Name]) || {Name, Type} <- Arguments, coq_types:kept([Type]) /= []]), ")) then ",
     sample(Even, World), " else ", sample(Odd, World), ")"];
sample({opaque, Module, Sample}, World) -> call([Module, ".close"], [sample(Sample, World)]);
sample({action, Message, Sample}, World) -> call("after_message", [term(Message), sample(Sample, World)]).

%%% Asking Coq

question(Calls, World) ->
    ["Eval vm_compute in Items ",
     list([call(show(Result, World),
                [call(Export, [text(T, World) || T <- Types] ++ [sample(S, World) || S <- Samples])])
           || #call{export = Export, types = Types, arguments = Samples, result = Result} <- Calls]), ".\n"].

%% The observations in what Coq printed for the questions.
answers(Output) ->
    {match, Words} = re:run(Output, "Int|Atom|Tuple|Items|-?[0-9]+|]", [global, {capture, first, list}]),
    {Lists, []} = parse(lists:append(Words) ++ ["]"], list_to_tuple(coq_programs:atoms()), []),
    lists:append(Lists).

parse(["]" | Rest], _, Terms) -> {lists:reverse(Terms), Rest};
parse(["Int", N | Rest], Atoms, Terms) -> parse(Rest, Atoms, [list_to_integer(N) | Terms]);
parse(["Atom", N | Rest], Atoms, Terms) -> parse(Rest, Atoms, [atom(list_to_integer(N), Atoms) | Terms]);
parse([Kind | Words], Atoms, Terms) ->
    {Parts, Rest} = parse(Words, Atoms, []),
    parse(Rest, Atoms, [case Kind of "Tuple" -> list_to_tuple(Parts); "Items" -> Parts end | Terms]).

atom(N, Atoms) when N < tuple_size(Atoms) -> element(1 + N, Atoms);
atom(N, Atoms) ->
    Place = N - tuple_size(Atoms),
    list_to_atom(lists:concat(["M_", Place div 2 | ["_twin" || Place rem 2 == 1]])).
