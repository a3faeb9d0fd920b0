%% The reference: call-by-value MiniML, a step at a time, with values as Erlang callers see them.
%% Every function takes one argument. A run that takes too long or makes a huge number is given up.
-module(evaluator).
-export([globals/1, call/3, closed/1, view/2, spend/1, bounded/1]).

-define(STEPS, 5000).

globals(Forms) ->
    Defined = [{Name, {recursive, Name, Body, #{}, []}} || [define, Name, Body] <- Forms],
    Given = [{Name, curried(Meaning, length(Parameters), [])} || {Name, Parameters, _, Meaning} <- builtins:all()],
    maps:from_list([{'__', erased} | Defined ++ Given]).

%% Gives {Result, Effects} or `costly`. An export's result is a function only if it is a process.
call(Globals, Name, Arguments) ->
    put(globals, Globals),
    put(steps, ?STEPS),
    Run = fun() ->
        case applied(eval(Name, #{}), Arguments) of
            Process when is_function(Process) -> Process(erased);
            Value -> Value
        end
    end,
    try probe:watch(Run) of
        {Outcome, _} -> spend_on(Outcome)
    catch
        throw:costly -> costly
    end.

%% Sharing lets a short run build a value too large to compare.
spend_on(Outcome) ->
    case erts_debug:flat_size(Outcome) > ?STEPS of
        true -> costly;
        false -> Outcome
    end.

closed(Literal) ->
    put(steps, ?STEPS),
    eval(sexp:unmarked(Literal), #{}).

spend(Steps) -> put(steps, get(steps) - Steps) > Steps orelse throw(costly).

bounded(Value) when is_integer(Value), abs(Value) > 1 bsl 1000 -> throw(costly);
bounded(Value) -> Value.

curried(Meaning, 0, Arguments) -> bounded(apply(Meaning, lists:reverse(Arguments)));
curried(Meaning, Missing, Arguments) -> fun(X) -> curried(Meaning, Missing - 1, [X | Arguments]) end.

applied(Function, Arguments) -> lists:foldl(fun(X, F) -> F(X) end, Function, Arguments).

eval(Integer, _) when is_integer(Integer) ->
    Integer;
eval(Name, Env) when is_atom(Name) ->
    spend(1),
    case maps:get(Name, if is_map_key(Name, Env) -> Env; true -> get(globals) end) of
        {recursive, Own, Body, Outer, Group} -> recursive(atom_to_list(Own), Body, with_group(Group, Outer));
        Value -> Value
    end;
eval([Lambda, Parameters, Body], Env) when Lambda =:= lambda; Lambda =:= lambdas ->
    function(Parameters, Env, fun(Inner) -> eval(Body, Inner) end);
eval(['let', [[Name, Value]], Body], Env) ->
    eval(Body, Env#{Name => eval(Value, Env)});
eval([letrec, Group, Body], Env) ->
    eval(Body, with_group(Group, Env));
eval(['`', Constructor | Fields], Env) ->
    construct(Constructor, [eval(Field, Env) || Field <- Fields]);
eval([match, Subject | Branches], Env) ->
    branch(forced(eval(Subject, Env)), Branches, Env);
eval(['#cast', Value], Env) ->
    eval(Value, Env);
eval([Function | Arguments], Env) ->
    applied(eval(Function, Env), [eval(Argument, Env) || Argument <- Arguments]).

function([], Env, Continue) -> Continue(Env);
function([Name | Rest], Env, Continue) -> fun(X) -> function(Rest, Env#{Name => X}, Continue) end.

with_group(Group, Env) ->
    maps:merge(Env, maps:from_list([{Name, {recursive, Name, Body, Env, Group}} || [Name, Body] <- Group])).

%% The whole body of a cofixpoint is delayed.
recursive("co_" ++ _, [Lambda, Parameters, Body], Env) when Lambda =:= lambda; Lambda =:= lambdas ->
    function(Parameters, Env, fun(Inner) -> {delayed, Body, Inner} end);
recursive("co_" ++ _, Body, Env) ->
    {delayed, Body, Env};
recursive(_, Body, Env) ->
    eval(Body, Env).

forced({delayed, Body, Env}) -> forced(eval(Body, Env));
forced(Value) -> Value.

branch(Value, [[Pattern, Body] | Rest], Env) ->
    case {Pattern, view(Pattern, Value)} of
        {Value, _} when is_integer(Value) -> eval(Body, Env);
        {Name, _} when is_atom(Name) -> eval(Body, Env#{Name => Value});
        {[Constructor | Names], [Constructor | Fields]} ->
            eval(Body, maps:merge(Env, maps:from_list(lists:zip(Names, Fields))));
        _ -> branch(Value, Rest, Env)
    end.

construct('%true', []) -> true;
construct('%false', []) -> false;
construct('%tt', []) -> ok;
construct('%pair', [A, B]) -> {A, B};
construct('Nil', []) -> [];
construct('Cons', [Head, Tail]) -> [Head | Tail];
construct(Zero, []) when Zero =:= '%O'; Zero =:= '%N0'; Zero =:= '%Z0' -> 0;
construct('%S', [N]) -> N + 1;
construct('%xH', []) -> 1;
construct('%xO', [P]) -> 2 * P;
construct('%xI', [P]) -> 2 * P + 1;
construct(Positive, [P]) when Positive =:= '%Npos'; Positive =:= '%Zpos' -> P;
construct('%Zneg', [P]) -> -P;
construct(Tag, []) -> Tag;
construct(Tag, Fields) -> list_to_tuple([Tag | Fields]).

%% Undoes `construct`. Where several types share a representation, the pattern tells which is meant.
view(['%pair' | _], {A, B}) -> ['%pair', A, B];
view([Zero], 0) when Zero =/= '%xH' -> [Zero];
view(['%S', _], N) when N > 0 -> ['%S', N - 1];
view(['%xH'], 1) -> ['%xH'];
view(['%xO', _], P) when P rem 2 =:= 0 -> ['%xO', P div 2];
view(['%xI', _], P) when P rem 2 =:= 1, P > 1 -> ['%xI', P div 2];
view([Positive, _], P) when Positive =:= '%Npos' orelse Positive =:= '%Zpos', P > 0 -> [Positive, P];
view(['%Zneg', _], N) when N < 0 -> ['%Zneg', -N];
view(_, true) -> ['%true'];
view(_, false) -> ['%false'];
view(_, ok) -> ['%tt'];
view(_, []) -> ['Nil'];
view(_, [Head | Tail]) -> ['Cons', Head, Tail];
view(_, Tuple) when is_tuple(Tuple) -> tuple_to_list(Tuple);
view(_, Tag) -> [Tag].
