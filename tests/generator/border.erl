%% Erlang's side of a call, written from docs/values.md, erlang.md and styles.md. It makes the arguments,
%% and checks the result against its type while turning it into an observation: the value's native
%% term, with a function replaced by its results on the probes, and a process by its result and
%% the mailbox that it leaves. model.erl has Coq compute the same observation.
%%
%% A Target is #{module, world, route, native, tags}. `tags` has the tags of a bare dump: for each
%% {Id, Constructor}, those of the type itself and then of its copies.
-module(border).
-export([outcome/3, arguments/2, native_form/2, raised/1, exported/2]).
-include("generator.hrl").

%% {ok, Observation}, {malformed, Term, Type} or {raised, Reason}.
outcome(#call{export = Export, result = Result}, Samples, Target) ->
    isolated(fun() ->
                     Arguments = arguments(Samples, Target),
                     Run = fun() -> call_export(Export, Arguments, Target) end,
                     case Result of
                         {action, _, _} -> observe(Result, Run, Target);
                         _ -> observe(Result, Run(), Target)
                     end
             end).

isolated(Fun) ->
    Body = fun() ->
                   exit(try {ok, Fun()}
                        catch throw:Outcome -> Outcome; _:Reason -> {raised, Reason}
                        end)
           end,
    {Pid, Monitor} = spawn_opt(Body, [monitor, {max_heap_size, 50000000}]),
    receive
        {'DOWN', Monitor, _, _, Outcome} -> Outcome
    after 60000 ->
        exit(Pid, kill),
        demonitor(Monitor, [flush]),
        no_answer
    end.

%% The top-level name under which a member of a module is exported.
exported(Module, Name) -> list_to_atom(lists:concat([Name, "_", Module])).

%% A Scheme dump has no types, so there arities follow the definitions.
call_export(Name, Arguments, #{module := Module, route := scheme} = Target) ->
    {_, Arity} = lists:keyfind(Name, 1, Module:module_info(exports)),
    call_function(fun Module:Name/Arity, Arguments, Target);
call_export(Name, Arguments, #{module := Module}) -> apply(Module, Name, Arguments).

%% A function takes its arguments at once, unless it is one of this module's that has come back.
call_function(Fun, Arguments, #{route := Route} = Target) ->
    {arity, Arity} = erlang:fun_info(Fun, arity),
    case Arity < length(Arguments) andalso (Route == scheme orelse erlang:fun_info(Fun, module) == {module, ?MODULE}) of
        true ->
            {Now, Later} = lists:split(Arity, Arguments),
            call_function(apply(Fun, Now), Later, Target);
        false -> apply(Fun, Arguments)
    end.

%%% Tags

raised(Name) -> list_to_atom(string:titlecase(atom_to_list(Name))).

%% The form that a constructor has in an observation.
native_form(Data, Name) ->
    case style:form(Data, native_tag(Data, Name)) of
        {struct, Module} -> Module;
        Form -> Form
    end.

native_tag(#data{native = none} = Data, Name) -> plain_tag(Data, Name);
native_tag(#data{native = Tags} = Data, Name) -> plain_tag(Data#data{directive = Tags}, Name).

plain_tag(#data{directive = none}, Name) -> raised(Name);
plain_tag(#data{directive = Tags, constructors = Constructors}, Name) ->
    hd([Tag || {Tag, {N, _}} <- lists:zip(Tags, Constructors), N == Name]).

tags(Data, Name, #{route := native}) -> [native_tag(Data, Name)];
tags(#data{native = [_ | _]} = Data, Name, #{native := true}) -> [native_tag(Data, Name)];
tags(Data, Name, #{route := plain}) -> [plain_tag(Data, Name)];
tags(#data{id = Id}, Name, #{tags := Tags}) -> maps:get({Id, Name}, Tags).

%% A monolithic dump has no modules.
forms(Data, Name, #{module := Module, route := Route} = Target) ->
    [case style:form(Data, Tag) of
         {struct, Home} -> style:struct(Module, [Home || Route == native orelse Route == plain], atom_to_list(Tag));
         Form -> Form
     end || Tag <- tags(Data, Name, Target)].

%% A plain number with its tags changed.
retagged(Change, {Tag, Field}) -> {Change(Tag), retagged(Change, Field)};
retagged(Change, Tag) -> Change(Tag).

%% The other way from style:tag/1. A tag of another style becomes one of none.
number_tag(Term) ->
    Tags = ['O', 'S', 'Z0', 'Zpos', 'Zneg', 'XH', 'XO', 'XI'],
    hd([Tag || Tag <- Tags, style:tag(Tag) == Term] ++ [stray || lists:member(Term, Tags)] ++ [Term]).

%%% From samples to terms

arguments(Samples, Target) -> [term(Sample, Target) || Sample <- Samples, element(1, Sample) /= erased].

term({number, _, N}, #{native := true}) -> N;
term({number, Type, N}, _) -> retagged(fun style:tag/1, plain(Type, N));
term({list, _, Samples}, Target) -> arguments(Samples, Target);
term({constructor, {data, Id, _}, Name, Samples}, #{world := World} = Target) ->
    case coq_types:declaration(Id, World) of
        #data{unboxed = true} -> term(hd(Samples), Target);
        Data -> style:build(hd(forms(Data, Name, Target)), arguments(Samples, Target))
    end;
term({function, Types, Curried, Results}, Target) ->
    Kept = coq_types:kept(Types),
    Answer = fun(Arguments) ->
                     Weight = model:weight(observe_all(Kept, Arguments, Target)),
                     term(lists:nth(1 + (Weight band 1), Results), Target)
             end,
    case Kept of
        [_] -> fun(X) -> Answer([X]) end;
        [_, _] when Curried -> fun(X) -> fun(Y) -> Answer([X, Y]) end end;
        [_, _] -> fun(X, Y) -> Answer([X, Y]) end
    end;
term({opaque, Module, Sample}, Target) -> call_export(exported(Module, close), [term(Sample, Target)], Target);
term({action, Message, Sample}, Target) -> fun() -> self() ! Message, term(Sample, Target) end;
term({_, Term}, _) -> Term.

plain(nat, N) -> lists:foldl(fun(_, Less) -> {'S', Less} end, 'O', lists:seq(1, N));
plain('Z', 0) -> 'Z0';
plain('Z', N) when N > 0 -> {'Zpos', positive(N)};
plain('Z', N) -> {'Zneg', positive(-N)}.

positive(1) -> 'XH';
positive(N) -> {element(1 + N rem 2, {'XO', 'XI'}), positive(N div 2)}.

%%% From terms to observations

observe_all(Types, Terms, Target) -> [observe(Type, Term, Target) || {Type, Term} <- lists:zip(Types, Terms)].

observe(nat, N, #{native := true}) when is_integer(N), N >= 0 -> N;
observe('Z', N, #{native := true}) when is_integer(N) -> N;
observe(Type, Term, #{native := false}) when Type == nat; Type == 'Z' ->
    number(Type, retagged(fun number_tag/1, Term));
%% Where a Scheme dump cannot show that S holds a nat, S keeps anything else in a tuple.
observe(nat, {Tag, Field} = Term, #{route := scheme} = Target) when not is_integer(Field); Field < 0 ->
    Tag == style:tag('S') orelse throw({malformed, Term, nat}),
    observe(nat, Field, Target);
observe(term, Term, _) -> style:without_maps(Term);
observe({list, _}, [], _) -> [];
observe({list, T} = Type, [Head | Tail], Target) -> [observe(T, Head, Target) | observe(Type, Tail, Target)];
observe({data, Id, _} = Type, Term, #{world := World} = Target) ->
    case {coq_types:declaration(Id, World),
          [{Name, coq_types:kept(Types)} || {Name, Types} <- coq_types:constructors(Type, World)]} of
        {#data{unboxed = true}, [{_, [Field]}]} -> observe(Field, Term, Target);
        {Data, Constructors} ->
            case [{Name, Types, Fields} || {Name, Types} <- Constructors, Form <- lists:usort(forms(Data, Name, Target)),
                                           Fields <- style:take_apart(Form, length(Types), Term)] of
                [{Name, Types, Fields}] -> style:build(native_form(Data, Name), observe_all(Types, Fields, Target));
                _ -> throw({malformed, Term, Type})
            end
    end;
observe({function, Types, Result}, Fun, #{world := World} = Target) when is_function(Fun) ->
    [observe(Result, call_function(Fun, arguments(Samples, Target), Target), Target)
     || Samples <- samples:probes(Types, World)];
observe({opaque, Module, View}, Term, Target) ->
    observe(View, call_export(exported(Module, open), [Term], Target), Target);
observe({action, _, T}, Fun, Target) when is_function(Fun, 0) ->
    case isolated(fun() ->
                          [self() ! Message || Message <- samples:noise()],
                          Result = Fun(),
                          {messages, Left} = process_info(self(), messages),
                          {observe(T, Result, Target), style:without_maps(Left)}
                  end) of
        {ok, Observation} -> Observation;
        Failure -> throw(Failure)
    end;
observe(Type, Term, _) -> throw({malformed, Term, Type}).

number(nat, 'O') -> 0;
number(nat, {'S', N}) -> 1 + number(nat, N);
number('Z', 'Z0') -> 0;
number('Z', {'Zpos', P}) -> number(positive, P);
number('Z', {'Zneg', P}) -> -number(positive, P);
number(positive, 'XH') -> 1;
number(positive, {'XO', P}) -> 2 * number(positive, P);
number(positive, {'XI', P}) -> 2 * number(positive, P) + 1;
number(Type, Term) -> throw({malformed, Term, Type}).
