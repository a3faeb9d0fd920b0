%% Random Coq programs. A program is a run of modules, each of a random kind and free to use all
%% before it, and then some exports. Every kind gives {Text, World}: its source, and the new scope.
%% One with exports of its own gives {Text, World, Roots, Calls}.
-module(coq_programs).
-export([batch/1, atoms/0]).
-import(border, [exported/2]).
-import(chance, [between/2, one_of/1, percent/1, some/3, weighted/1]).
-import(coq_terms, [bind/2, binders/2, term/3]).
-import(coq_types,
        [bool/0, first_order/2, has/2, is_code/1, option/1, pair/2, random/2, random/3, replace/2, shown/2, text/2]).
-import(source, [fresh/1, sentences/1]).
-include("generator.hrl").

%% Few names, so that types share them, their stems and their tags, with each other and with Coq's library.
-define(TYPES, [t, t, t, result, result, t0, mode1, mode2]).
-define(CONSTRUCTORS, [['Ok', 'Error', 'Later'], ['V1', 'V2', 'V3', 'V4'], ['Http200', 'Http404', 'Http500'],
                       ['Leaf', 'Node', 'Ok', 'Ok0', red, 'Lt', 'None', 'Some']]).
-define(TAGS, [ok, error, later, true]).

%% Every atom that a value can hold.
atoms() ->
    Names = lists:append(?CONSTRUCTORS) ++ [record_constructor(T) || T <- ?TYPES]
        ++ [Name || #data{constructors = Constructors} <- coq_types:library(), {Name, _} <- Constructors],
    lists:usort([false, nil | ?TAGS] ++ [style:tag(border:raised(Name)) || Name <- Names]).

%% {Items of each program, World}. Each feature is left out of some batches, and some batches are
%% small, because one use of a feature can turn off an optimisation for the whole module.
batch(Seed) ->
    rand:seed(exsss, Seed),
    Anywhere = [{functions, 60}, {integers, 25}, {directives, 40}, {copies, 55}, {functors, 50}, {monads, 60},
                {families, 50}, {packages, 40}, {sealed, 30}, {streams, 40}, {projections, 15}],
    OnSomeRoutes = [{erased, 40}, {opaque_copies, 50}, {shown_copies, 30}, {arrays, 30}, {processes, 40},
                    {messages, 80}],
    Features = [Feature || {Feature, Percent} <- Anywhere ++ one_of([[], OnSomeRoutes]), percent(Percent)],
    Start = #world{features = Features, data = coq_types:library(),
                   copies = [{'Datatypes', 'Library'} || lists:member(shown_copies, Features)]},
    {Programs, Worlds} = lists:unzip([program(Start) || _ <- lists:seq(1, one_of([3, 20, 40, 50, 50]))]),
    {Programs, Start#world{data = lists:usort(lists:append([W#world.data || W <- Worlds])),
                           copies = lists:usort(lists:append([W#world.copies || W <- Worlds]))}}.

program(Start) ->
    Kinds = [fun types/2, fun types/2] ++ some(2, 4, fun() -> kind(Start) end)
        ++ [fun mailbox/2 || has(processes, Start), has(messages, Start)],
    {Modules, World} = lists:mapfoldl(fun module/2, Start, Kinds),
    {Modules ++ some(2, 3, fun() -> export(World) end), World}.

kind(World) ->
    Kinds = [{copies, fun copy/2}, {copies, fun copy/2}, {functors, fun functor/2}, {monads, fun monad/2},
             {monads, fun monad/2}, {families, fun family/2}, {packages, fun package/2}, {sealed, fun sealed/2},
             {streams, fun stream/2}, {arrays, fun array/2}],
    one_of([fun types/2 | [Kind || {Feature, Kind} <- Kinds, has(Feature, World)]]).

module(Kind, Before) ->
    Name = fresh("M_"),
    {Text, After, Roots, Calls} = case Kind(Name, Before) of
                                      {T, W} -> {T, W, [], []};
                                      WithExports -> WithExports
                                  end,
    Model = {either, "", model:declarations(After#world.data -- Before#world.data, After)},
    {#item{name = Name, text = [Text, Model], roots = Roots, calls = Calls}, After}.

wrap(Module, Body) -> ["Module ", Module, ".\n", Body, "End ", Module, ".\n"].

add(Values, World) -> World#world{values = Values ++ World#world.values}.

value(Module, Name, Arguments, Result) -> #value{head = [{Module, Name}], type = function(Arguments, Result)}.

function([], Result) -> Result;
function(Arguments, Result) -> {function, Arguments, Result}.

no_code(World, Depth) -> random(World, Depth, fun(Type) -> not is_code(Type) end).

plain(World) -> random(World, 1, fun(Type) -> first_order(Type, World) end).

%% A term with these variables in scope.
over(Locals, Type, World) -> term(Type, World#world{locals = Locals ++ World#world.locals}, between(1, 5)).

%%% Inductive types

types(Module, Before) ->
    {Block, World} = block(Module, Before),
    {Functions, After} = functions(Module, World),
    Directives = [["Extract Inductive ", Module, ".", Name, " => \"", one_of([result, t]), "\" [",
                   lists:join(" ", [["\"", Tag, "\""] || Tag <- Tags]), "]"]
                  || #data{id = {_, Name}, directive = Tags} <- World#world.data -- Before#world.data, Tags /= none],
    {[wrap(Module, [Block, Functions]), sentences(Directives)], After}.

block(Module, World) ->
    Name = one_of(?TYPES),
    Names = one_of(?CONSTRUCTORS),
    Block = weighted([{3, fun() -> [record(Module, Name, World)] end},
                      {3, fun() -> [#data{id = {Module, Name},
                                          constructors = [{C, []} || C <- pick(2, 3, Names)]}] end},
                      {6, fun() -> [variant(Module, Name, pick(1, 3, Names), World)] end},
                      {1, fun() -> mutual(Module, Name, pick(3, 4, Names), World) end}]),
    Proofs = [proof || percent(15)],
    Data = [with_proofs(Proofs, classify(directive(D, World), Block, World)) || D <- Block],
    After = World#world{data = Data ++ World#world.data,
                        types = [{data, Id, Parameters} || #data{id = Id, parameters = Parameters} <- Data]
                            ++ World#world.types},
    {inductive(Data, After), After}.

%% Some of the names, mostly in their order.
pick(Least, Most, Names) ->
    Shuffled = [Name || {_, Name} <- lists:sort([{rand:uniform(), Name} || Name <- Names])],
    Chosen = lists:sublist(Shuffled, between(Least, Most)),
    one_of([Chosen, Names -- (Names -- Chosen), lists:sublist(Names, length(Chosen))]).

record_constructor(Type) -> list_to_atom("Build_" ++ atom_to_list(Type)).

%% Extraction unboxes a sole field, which would leave the arity of a function that returns it in doubt.
fields(sole, World) ->
    case some(1, 3, fun() -> random(World, 1) end) of
        [_] -> [random(World, 1, fun(Type) -> not is_code(Type) andalso Type /= {var, 'P'} end)];
        Fields -> Fields
    end;
fields(several, World) -> some(0, 2, fun() -> random(World, 1) end).

record(Module, Name, World) ->
    #data{id = {Module, Name}, constructors = [{record_constructor(Name), fields(sole, World)}]}.

variant(Module, Name, [First | Others], Outer) ->
    Parameters = [{var, 'P'} || percent(30)],
    World = Outer#world{types = Parameters ++ Parameters ++ Outer#world.types},
    Self = {data, {Module, Name}, Parameters},
    Recursive = [Self, Self, Self, {list, Self}, option(Self)] ++ [{function, [nat], Self} || has(functions, World)]
        ++ [{data, {Module, Name}, [Bigger]} || P <- Parameters, Bigger <- [pair(P, P), {list, P}]],
    #data{id = {Module, Name}, parameters = Parameters,
          constructors = [{First, fields(case Others of [] -> sole; _ -> several end, World)}
                          | [{C, fields(several, World) ++ [one_of(Recursive) || percent(40)]} || C <- Others]]}.

mutual(Module, Name, [Branch, Empty | Others], World) ->
    [Tree, Forest] = [{data, {Module, N}, []} || N <- [Name, forest]],
    [#data{id = {Module, Name}, constructors = [{Branch, fields(several, World) ++ [Forest]}]},
     #data{id = {Module, forest}, constructors = [{Empty, []} | [{C, [Tree, Forest]} || C <- Others]]}].

directive(#data{constructors = Constructors} = Data, World) ->
    case {has(directives, World) andalso percent(50), Constructors} of
        {false, _} -> Data;
        {true, [{_, [_]}]} ->
            %% Coq's extraction boxes such a type but not its copies, so that the dump itself is wrong.
            case has(copies, World) of true -> Data; false -> Data#data{directive = [ok]} end;
        {true, [{_, [_, _ | _]}]} -> Data#data{directive = [one_of(['', ok])]};
        {true, _} -> Data#data{directive = pick(length(Constructors), length(Constructors), ?TAGS)}
    end.

classify(#data{constructors = Constructors, directive = Directive} = Data, Block, World) ->
    Own = [{{data, Id, Parameters}, nat} || #data{id = Id, parameters = Parameters} <- Block],
    Fields = replace([Field || #data{constructors = Cs} <- Block, {_, Fs} <- Cs, Field <- Fs], Own),
    Nested = [Id || {data, Id, _} <- Fields, Id == Data#data.id],
    Data#data{unboxed = length(Block) == 1 andalso Directive == none
              andalso [length(Fs) || {_, Fs} <- Constructors] == [1],
              first_order = Nested == [] andalso lists:all(fun(Field) -> first_order(Field, World) end, Fields)}.

with_proofs([], Data) -> Data;
with_proofs(Proofs, #data{constructors = Constructors} = Data) ->
    Data#data{constructors = [{Name, Fields ++ Proofs} || {Name, Fields} <- Constructors], first_order = false}.

inductive([#data{id = {_, Name}, constructors = [{Constructor, Fields}]} = Data], World) ->
    case Constructor == record_constructor(Name) of
        true -> ["Record ", Name, " : Type := {",
                 lists:join(";", [[" ", style:field(I), " : ", shown(F, World)] || {I, F} <- lists:enumerate(Fields)]),
                 " }.\n"];
        false -> ["Inductive ", variants(Data, World), ".\n"]
    end;
inductive(Block, World) -> ["Inductive ", lists:join("\nwith ", [variants(Data, World) || Data <- Block]), ".\n"].

variants(#data{id = {Module, Name}, parameters = Parameters, constructors = Constructors}, World) ->
    %% Until the declaration ends, its types have only their short names.
    Write = fun(Field) ->
                string:replace(source:render(shown(Field, World), real), atom_to_list(Module) ++ ".", "", all) end,
    [Name, [" (P : Type)" || _ <- Parameters], " : Type :=",
     [[" | ", C, [[" (_ : ", Write(Field), ")"] || Field <- Fields]] || {C, Fields} <- Constructors]].

%%% Functions

functions(Module, World) ->
    lists:mapfoldl(fun(_, Before) ->
                           Name = fresh("f"),
                           {Text, Variables, Arguments, Result} = definition(Name, Before, between(2, 8)),
                           {Text, add([(value(Module, Name, Arguments, Result))#value{variables = Variables}], Before)}
                   end, World, lists:seq(1, between(0, 2))).

%% A polymorphic function takes a value of its variable, so that its body can always make one.
definition(Name, Outer, Size) ->
    Variables = [{var, 'A'} || percent(20)],
    World = Outer#world{types = Variables ++ Outer#world.types},
    Arguments = some(0, 3, fun() -> random(World, 2) end) ++ Variables,
    Result = weighted([{3, fun() -> random(World, 2, fun(Type) -> not is_code(Type) end) end}]
                      ++ [{4, fun() -> {action, process, random(World, 1)} end} || has(processes, World)]),
    {Locals, Inner} = bind(Arguments, World),
    Head = [Name, [" (A : Type)" || _ <- Variables], binders(Locals, fun(T) -> shown(T, World) end)],
    Text = case Locals /= [] andalso is_recursive(hd(Arguments), World) of
               true -> ["Fixpoint ", Head, " {struct ", element(1, hd(Locals)), "} : ", shown(Result, World), " :=\n  ",
                        recursion([Name | [V || {var, V} <- Variables]], Locals, Result, Inner, Size)];
               false -> ["Definition ", Head, " : ", shown(Result, World), " :=\n  ", term(Result, Inner, Size)]
           end,
    {[Text, ".\n"], Variables, Arguments, Result}.

is_recursive({list, _}, _) -> true;
is_recursive({data, _, _} = Type, World) ->
    lists:any(fun({_, Fields}) -> lists:member(Type, Fields) end, coq_types:constructors(Type, World));
is_recursive(_, _) -> false.

%% Each branch starts by calling the function on its recursive fields.
recursion([Name | Types], [{_, Matched} = First | Others], Result, World, Size) ->
    coq_terms:match(First, Result, World, Size,
                    fun(Fields, Scope, Share) ->
                            Smaller = [Field || {Field, Type} <- Fields, Type == Matched],
                            {Results, Inner} = bind([Result || _ <- Smaller], Scope),
                            [[["let ", R, " := ",
                               source:call(Name, Types ++ [Field | [term(T, Scope, 1) || {_, T} <- Others]]), " in "]
                              || {{R, _}, Field} <- lists:zip(Results, Smaller)],
                             term(Result, Inner, Share)]
                    end).

export(World) ->
    Name = fresh("e_"),
    {Text, Variables, Arguments, Result} = definition(Name, World, between(4, 14)),
    Instance = [{Variable, plain(World)} || Variable <- Variables],
    Calls = [call(Name, [T || {_, T} <- Instance], [samples:random(T, World) || T <- replace(Arguments, Instance)],
                  replace(Result, Instance))
             || _ <- lists:seq(1, min(4, 1 + 3 * length(Arguments)))],
    #item{name = Name, text = Text, roots = [Name], calls = Calls}.

call(Export, Types, Arguments, Result) ->
    #call{export = Export, types = Types, arguments = Arguments, result = Result,
          spoiled = [samples:spoil(Arguments) || Arguments /= [], _ <- [1, 2]]}.

%%% Copies and functors

copy(Module, World) ->
    Original = one_of([M || {data, {M, _}, _} <- World#world.types]
                      ++ [M || has(opaque_copies, World), {opaque, M, _} <- World#world.types]
                      ++ [Copy || {M, Copy} <- World#world.copies, M /= 'Datatypes']),
    Copied = World#world{copies = [{M, Module}
                                   || M <- [Original | [M || {M, Copy} <- World#world.copies, Copy == Original]]]
                                  ++ World#world.copies},
    case percent(40) of
        true -> {["Module ", Module, " := ", Original, ".\n"], Copied};
        false ->
            {Functions, After} = functions(Module, Copied),
            {wrap(Module, ["Include ", Original, ".\n", Functions]), After}
    end.

%% A functor that declares types and functions, and two applications, whose types Coq keeps apart.
functor(Name, Outer) ->
    [Signature, Functor, Twin] = [list_to_atom(lists:concat([Name, End]))
                                  || End <- ['_signature', '_functor', '_twin']],
    Abstract = {var, 'X.t'},
    Declaring = Outer#world{types = [Abstract, Abstract | Outer#world.types],
                            features = Outer#world.features -- [directives]},
    Members = [{zero, Abstract}, {step, {function, [Abstract, no_code(Declaring, 1)], Abstract}},
               {size, {function, [Abstract], no_code(Outer, 1)}}],
    Inside = Declaring#world{locals = [{["X.", Member], Type} || {Member, Type} <- Members]},
    {Block, WithTypes} = block(Functor, Inside),
    {Functions, Defined} = functions(Functor, WithTypes),
    Apply = fun(Module, World) ->
                    Type = no_code(Outer, 1),
                    New = fun(Field) -> replace(element(Field, Defined) -- element(Field, Inside),
                                                [{Functor, Module}, {Abstract, Type}]) end,
                    Definitions = [["Definition ", Member, " : ", shown(T, Outer), " := ", term(T, Outer, 3)]
                                   || {Member, T} <- replace(Members, [{Abstract, Type}])],
                    {[wrap([Module, "_argument"], sentences([["Definition t := ", shown(Type, Outer)] | Definitions])),
                      one_of([["Module ", Module, " := ", Functor, " ", Module, "_argument.\n"],
                              wrap(Module, ["Include ", Functor, " ", Module, "_argument.\n"])])],
                     add(New(#world.values), World#world{data = New(#world.data) ++ World#world.data,
                                                         types = New(#world.types) ++ World#world.types})}
            end,
    {Applications, After} = lists:mapfoldl(Apply, Outer, [Name, Twin]),
    Parameters = [["Parameter ", Member, " : ", shown(replace(Type, [{Abstract, {var, t}}]), Outer)]
                  || {Member, Type} <- Members],
    {["Module Type ", Signature, ".\n", sentences(["Parameter t : Type" | Parameters]), "End ", Signature, ".\n",
      "Module ", Functor, " (X : ", Signature, ").\n", Block, Functions, "End ", Functor, ".\n", Applications], After}.

%%% Types that ML cannot express, so that values pass through casts

%% A class, some instances, and a function that works in any of them.
monad(Module, World) ->
    [A, B] = [{var, 'A'}, {var, 'B'}],
    Instances = pick(1, 2,
        [{"option", fun coq_types:option/1, "Some x", "match x with Some a => f a | None => None end"},
         {"list", fun(T) -> {list, T} end, "cons x nil", "firstn 4 (flat_map f x)"},
         {"(fun T : Type => T)", fun(T) -> T end, "x", "f x"},
         {"(fun T : Type => nat -> T * nat)%type", fun(T) -> {function, [nat], pair(T, nat)} end,
          "fun s => (x, s)", "fun s => let (a, next) := x s in f a (S next)"}]),
    Named = [{fresh("instance"), Instance} || Instance <- Instances],
    [Input, Step, Output] = [random(World, 1) || _ <- [1, 2, 3]],
    Generic = fun(In) -> {function, [Input, {function, [Input], In(Step)}], In(Output)} end,
    Abstract = Generic(fun(T) -> {action, Module, T} end),
    Values = [Value#value{head = ["@" ++ atom_to_list(Module) ++ "." ++ Name, Carrier, {Module, Instance}]}
              || {Instance, {Carrier, In, _, _}} <- Named,
                 {Name, Value} <- [{"pure", #value{variables = [A], type = {function, [A], In(A)}}},
                                   {"chain", #value{variables = [A, B],
                                                    type = {function, [In(A), {function, [A], In(B)}], In(B)}}},
                                   {"generic", #value{type = Generic(In)}}]],
    {wrap(Module, sentences(
        ["Class Monad (m : Type -> Type) := { pure : forall A, A -> m A;"
         " chain : forall A B, m A -> (A -> m B) -> m B }"]
        ++ [["Definition ", Name, " : Monad ", Carrier, " := {| pure A x := ", Pure, "; chain A B x f := ", Chain,
             " |}"]
            || {Name, {Carrier, _, Pure, Chain}} <- Named]
        ++ [["Definition generic (m : Type -> Type) (monad : Monad m) : ", text(Abstract, World), " :=\n  ",
             term(Abstract, World, 6)]])),
     add(Values, World)}.

%% Keys that each stand for a type, as a GADT or through a function, with a `get` that returns that
%% type and a `put` that takes it. Both are exported, where the types are first order.
family(Module, World) ->
    Keys = [{Key, one_of([plain(World), plain(World), no_code(World, 1)])} || Key <- pick(2, 3, one_of(?CONSTRUCTORS))],
    [Input, Output] = [no_code(World, 1), no_code(World, 1)],
    {Declaration, Binders, Return, Meaning, Index} =
        case percent(50) of
            true -> {[["Inductive key : Type -> Type :=",
                       [[" | ", Key, " : key ", shown(T, World)] || {Key, T} <- Keys]]],
                     "(T : Type) (k : key T)", "k in key T", "T", ["_"]};
            false -> {[["Inductive key :=", [[" | ", Key] || {Key, _} <- Keys]],
                       ["Definition meaning (k : key) : Type := match k with",
                        [[" | ", Key, " => ", shown(T, World)] || {Key, T} <- Keys], " end"]],
                      "(k : key)", "k", "meaning k", []}
        end,
    Dispatch = fun(Name, Type, Branch) ->
                       ["Definition ", Name, " ", Binders, " : ", Type, " :=\n  match ", Return, " return ", Type,
                        " with",
                        [[" | ", Key, " => ", term(Branch(T), World, 4)] || {Key, T} <- Keys], " end"]
               end,
    [Get, Put] = [exported(Module, Name) || Name <- [get, put]],
    Data = #data{id = {Module, key}, constructors = [{Key, []} || {Key, _} <- Keys], indexed = true},
    After = add([#value{head = [{Module, Name} | Index] ++ [{Module, Key}], type = Type}
                 || {Key, T} <- Keys, {Name, Type} <- [{get, {function, [Input], T}}, {put, {function, [T], Output}}]],
                World#world{data = [Data | World#world.data]}),
    Calls = [call(Export, [{var, '_'} || _ <- Index],
                  [{constructor, {data, {Module, key}, []}, Key, []}, samples:random(From, World)], To)
             || lists:all(fun({_, T}) -> first_order(T, World) end, Keys),
                {Key, T} <- Keys, {Export, From, To} <- [{Get, Input, T}, {Put, T, Output}]],
    {[wrap(Module, sentences(Declaration ++ [Dispatch(get, [shown(Input, World), " -> ", Meaning],
                                                      fun(T) -> {function, [Input], T} end),
                                             Dispatch(put, [Meaning, " -> ", shown(Output, World)],
                                                      fun(T) -> {function, [T], Output} end)])),
      exports(Module, [get, put])],
     After, [Root || Calls /= [], Root <- [Get, Put]], Calls}.

exports(Module, Names) ->
    sentences([["Definition ", exported(Module, Name), " := ", Module, ".", Name] || Name <- Names]).

%%% Types that Erlang cannot look into

%% Text defines t, `open`, `close` and the Operations, which are [{Name, Arguments, Result}] with `self` for t.
opaque(Module, View, Text, Operations, World) ->
    Type = {opaque, Module, View},
    Values = [value(Module, Name, replace(Arguments, [{self, Type}]), replace(Result, [{self, Type}]))
              || {Name, Arguments, Result} <- [{open, [self], View} | Operations]],
    {[Text, exports(Module, [open, close])], add(Values, World#world{types = [Type | World#world.types]}),
     [exported(Module, open), exported(Module, close)], []}.

%% What it hides is in Set, so that universes stay consistent wherever the package goes.
package(Module, World) ->
    [View, Hidden] = [plain(World), function([plain(World) || percent(25)], plain(World))],
    [V, H] = [shown(View, World), text(Hidden, World)],
    Text = ["Inductive t := Pack (S : Type) (state : S) (next : S -> S) (view : S -> " ++ [V, ")"],
            ["Definition open (p : t) : ", V, " := match p with Pack _ s _ view => view s end"],
            ["Definition close (v : ", V, ") : t := Pack _ v (fun s => ", over([{s, View}], View, World),
             ") (fun s => s)"],
            ["Definition hide (h : ", H, ") : t := Pack _ h (fun s => ", over([{s, Hidden}], Hidden, World),
             ") (fun s => ",
             over([{s, Hidden}], View, World), ")"],
            "Definition advance (p : t) : t := match p with Pack _ s next view => Pack _ (next s) next view end"],
    opaque(Module, View, wrap(Module, sentences(Text)), [{hide, [Hidden], self}, {advance, [self], self}], World).

sealed(Module, World) ->
    [View, Hidden] = [no_code(World, 1), no_code(World, 1)],
    V = shown(View, World),
    Text = [["Module Type ", Module, "_signature"], "Parameter t : Type", ["Parameter open : t -> ", V],
            ["Parameter close : ", V, " -> t"], ["End ", Module, "_signature"],
            ["Module ", Module, "_body"], ["Definition t := ", shown(Hidden, World)],
            ["Definition open (h : t) : ", V, " := ", over([{h, Hidden}], View, World)],
            ["Definition close (v : ", V, ") : t := ", over([{v, View}], Hidden, World)], ["End ", Module, "_body"],
            ["Module ", Module, " ", {either, ":", "<:"}, " ", Module, "_signature := ", Module, "_body"]],
    opaque(Module, View, sentences(Text), [], World).

stream(Module, World) ->
    [Element, State] = [random(World, 1), random(World, 1)],
    E = shown(Element, World),
    Next = fun(Type) -> over([{s, State}], Type, World) end,
    Text = [["CoInductive stream := Done | More (head : ", E, ") (tail : stream)"], "Definition t := stream",
            ["Fixpoint take (n : nat) (s : t) : list ", E,
             " := match n, s with S k, More h r => cons h (take k r) | _, _ => nil end"],
            "Definition open (s : t) := take 3 s",
            ["CoFixpoint close (l : list ", E, ") : t := match l with nil => Done | cons h r => More h (close r) end"],
            ["CoFixpoint unfold (s : ", text(State, World), ") : t := ",
             one_of([["More ", Next(Element), " (unfold ", Next(State), ")"],
                     ["let rest := unfold ", Next(State), " in if ", Next(bool()), " then More ", Next(Element),
                      " rest else Done"]])],
            ["CoFixpoint each (s : t) : t := match s with Done => Done | More h r => More ",
             over([{h, Element}], Element, World), " (each r) end"],
            "Definition rest (s : t) : t := match s with Done => s | More _ r => r end"],
    opaque(Module, {list, Element}, wrap(Module, sentences(Text)),
           [{unfold, [State], self}, {each, [self], self}, {rest, [self], self}], World).

array(Module, World) ->
    Element = random(World, 1),
    E = shown(Element, World),
    Text = [["Definition t := PArray.array ", E],
            ["Definition read (a : t) (i : nat) : ", E, " := PArray.get a (index i)"],
            ["Definition write (a : t) (i : nat) (x : ", E, ") : t := PArray.set a (index i) x"],
            "Definition open (a : t) := map (read a) (seq 0 3)",
            ["Definition close (l : list ", E,
             ") : t :=\n  fold_left (fun a p => write a (fst p) (snd p)) (combine (seq 0 3) l) ",
             "(PArray.make (index 3) ", over([], Element, World), ")"]],
    opaque(Module, {list, Element}, wrap(Module, sentences(Text)),
           [{read, [self, nat], Element}, {write, [self, nat, Element], self}], World).

%%% Processes

%% Ways to send, receive and recognise a few types. Every message goes to the process itself.
mailbox(Module, World) ->
    Types = [plain(World), plain(World), one_of([pair(term, term), {list, nat}, plain(World)])],
    Operations = [{fresh(Name), Arguments, Result, Body}
                  || T <- Types,
                     Show <- [{either, "", model:show(T, World)}],
                     Read <- [{either, ["(derived ", known(T, Types), ")"], model:read(T, World)}],
                     {Name, Arguments, Result, Body} <-
                         [{"post", [T], {action, process, coq_types:unit()},
                           [one_of(["@post", "@post", "@post_from_child"]), " _ ", Show]},
                          {"fetch", [], {action, process, option(T)}, ["@receive_timeout _ ", Read, " 0"]},
                          {"forget", [T], term, ["@to_term _ ", Show]},
                          {"recognise", [term], option(T), ["@of_term _ ", Read]}]],
    Known = [["Definition ", known(T, Types), " : Known ", shown(T, World), " := known"] || T <- lists:usort(Types)],
    A = {var, 'A'},
    Repeat = #value{head = ["few_rounds"], variables = [A],
                    type = {function, [nat, {function, [A], {action, process, A}}, A], {action, process, A}}},
    {wrap(Module, [{either, sentences(Known), ""},
                   sentences([["Definition ", Name, " : ", shown(function(Arguments, Result), World), " := ", Body]
                              || {Name, Arguments, Result, Body} <- Operations])]),
     add([Repeat | [value(Module, Name, Arguments, Result) || {Name, Arguments, Result, _} <- Operations]],
         World#world{types = [term | World#world.types]})}.

known(Type, Types) -> ["known", source:number(length(lists:takewhile(fun(T) -> T /= Type end, Types)))].
