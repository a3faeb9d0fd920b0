%% Calls of functions whose arity is not the number of arguments.
-module(runtime_apply).
-compile([export_all, nowarn_export_all]).

%% Applies a curried function of any arity to a list of arguments. The erased value absorbs them.
%% A Process that Erlang has made, and sent in a message say, is a fun that takes no token.
-spec '$apply'(term(), [term()]) -> term().
'$apply'('__', _) ->
    '__';
'$apply'(Function, Args) ->
    Count = length(Args),
    Arity =
        case is_function(Function) of
            true -> element(2, erlang:fun_info(Function, arity));
            false -> Count
        end,
    case {Arity, Args} of
        {0, ['$run']} -> Function();
        {0, ['$run' | Rest]} -> '$apply'(Function(), Rest);
        _ when Count =:= Arity -> apply(Function, Args);
        _ when Count < Arity -> '$partial'(Function, Args, Arity - Count);
        _ -> '$apply'(apply(Function, lists:sublist(Args, Arity)), lists:nthtail(Arity, Args))
    end.

%% A fun that takes the missing arguments at once, or one by one until six are left.
-spec '$partial'(term(), [term()], integer()) -> function().
'$partial'(Function, Args, Missing) ->
    case Missing of
        2 -> fun(A, B) -> '$resume'(Function, Args, [A, B]) end;
        3 -> fun(A, B, C) -> '$resume'(Function, Args, [A, B, C]) end;
        4 -> fun(A, B, C, D) -> '$resume'(Function, Args, [A, B, C, D]) end;
        5 -> fun(A, B, C, D, E) -> '$resume'(Function, Args, [A, B, C, D, E]) end;
        6 -> fun(A, B, C, D, E, F) -> '$resume'(Function, Args, [A, B, C, D, E, F]) end;
        _ -> fun(A) -> '$resume'(Function, Args, [A]) end
    end.

-spec '$resume'(term(), [term()], [term()]) -> term().
'$resume'(Function, Args, More) -> '$apply'(Function, Args ++ More).
