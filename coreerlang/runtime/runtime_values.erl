%% Small operations that MiniML has no syntax for.
-module(runtime_values).
-compile([export_all, nowarn_export_all]).

%% Hides a value from erlc. It is never inlined.
-spec '$opaque'(Value) -> Value.
'$opaque'(Value) -> '$blur'(Value).

%% Hides a value's type from erlc, which cannot know that no node has the empty name.
-spec '$blur'(Value) -> Value.
'$blur'(Value) ->
    case node() of
        '' -> get('');
        _ -> Value
    end.

%% Keeps the compiler of OTP 25 from reading a cell's head as if it were the cell.
-spec '$fence'(Value) -> Value.
'$fence'(Value) ->
    _ = node(self()),
    Value.

%% The VM appends in place when it can, so a loop of these takes linear time.
-spec '$binary_append'(binary(), binary()) -> binary().
'$binary_append'(Front, Back) -> <<Front/binary, Back/binary>>.

%% A function from Coq takes at least one argument, and one for Erlang may take none.
-spec '$thunk'(fun((term()) -> Result)) -> fun(() -> Result).
'$thunk'(Function) -> fun() -> Function('__') end.
