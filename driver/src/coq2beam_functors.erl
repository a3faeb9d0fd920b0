%% Coq answers no question about the inside of a functor or of a module type. So this makes an
%% instance of each, from modules that are only declared:
%%
%%     Module F (X : S).    gives    Module Instance7. Declare Module X : S. Module Body := F X.
-module(coq2beam_functors).
-export([instances/2]).
-export_type([instance/0]).

-import(coq2beam_coqtop, [ask/2, tell/2]).
-import(coq2beam_names, [join/1]).
-import(coq2beam_os, [find/2]).

-type coq() :: coq2beam_coqtop:coq().

%% `body` has the contents of what the user calls `name`. The axioms in `given` are its hypotheses.
-type instance() :: #{name := string(), body := string(), given := [string()]}.

%% Of those in this library, at any depth.
-spec instances(coq(), string()) -> [instance()].
instances(Coq, Library) -> within(Coq, #{name => Library, body => Library, given => []}).

-spec within(coq(), instance()) -> [instance()].
within(Coq, #{name := Name, body := Body} = Outer) ->
    Members = find("\\s(Module(?: Type)?) (\\S+)", tell(Coq, ["Print Module ", Body])),
    lists:append([
        member(Coq, Kind, Output, Outer#{name := join([Name, Own]), body := join([Body, Own])})
     || [Kind, Own] <- lists:uniq(Members),
        {ok, Output} <- [ask(Coq, ["Print ", Kind, " ", Body, ".", Own])]
    ]).

-spec member(coq(), Kind :: string(), Printed :: string(), instance()) -> [instance()].
member(Coq, Kind, Printed, #{name := Name, body := Body, given := Given} = Member) ->
    case parameters(Printed) of
        [] when Kind =:= "Module" ->
            within(Coq, Member);
        _ ->
            Parameters = parameters(print_in_full(Coq, Kind, Body)),
            Module = "Instance" ++ integer_to_list(erlang:unique_integer([positive])),
            Applied = [Body | [[" ", Own] || [Own, _] <- Parameters]],
            Definition =
                case Kind of
                    "Module" -> [["Module Body := ", Applied]];
                    "Module Type" -> ["Module Body", ["Include ", Applied], "End Body"]
                end,
            Declarations = [["Declare Module ", Own, " : ", Type] || [Own, Type] <- Parameters],
            Sentences = [["Module ", Module] | Declarations] ++ Definition ++ [["End ", Module]],
            lists:foreach(fun(Sentence) -> state(Coq, Sentence, Name) end, Sentences),
            Inside = fun(Own) -> join([coq2beam_coqtop:top(), Module, Own]) end,
            Hypotheses = [Own || [Own, _] <- Parameters] ++ ["Body" || Kind =:= "Module Type"],
            Instance = Member#{body := Inside("Body"), given := lists:map(Inside, Hypotheses) ++ Given},
            [Instance | within(Coq, Instance)]
    end.

%% Short printing leaves out what follows `with Definition t`.
-spec print_in_full(coq(), Kind :: string(), string()) -> string().
print_in_full(Coq, Kind, Name) ->
    coq2beam_coqtop:tentatively(Coq, fun() ->
        _ = [tell(Coq, Setting) || Setting <- ["Unset Short Module Printing", "Set Printing All"]],
        tell(Coq, ["Print ", Kind, " ", Name])
    end).

%% The name and the signature of each, in what Coq prints for a module or a module type.
-spec parameters(string()) -> [[string()]].
parameters(Printed) ->
    Start = "(?:^Module\\s+(?:Type\\s+)?\\S+\\s+(?::=|:|=)|\\G(?!\\A))",
    find(Start ++ "\\s+Fun(?:ctor|sig)\\s+\\(([^\\s:]+):((?:[^()]|\\((?2)\\))*+)\\)", Printed).

-spec state(coq(), unicode:chardata(), string()) -> ok.
state(Coq, Sentence, Functor) ->
    case ask(Coq, Sentence) of
        {ok, _} -> ok;
        {error, Why} -> coq2beam_os:fail("the theorems in `~ts` cannot be examined:~n~ts", [Functor, Why])
    end.
