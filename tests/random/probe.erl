%% The foreign functions of random programs, which record that they were called.
-module(probe).
-export([emit/1, work/1, watch/1]).

%% An effect. Its result depends on how many came before it.
emit(Value) ->
    Earlier = put(effects, [Value | get(effects)]),
    Value + length(Earlier).

%% Pure, and standing for a computation too costly to repeat.
work(Value) ->
    put(work, get(work) + 1),
    Value.

%% Gives what Fun returns with its effects in order, and the work that it took.
watch(Fun) ->
    put(effects, []),
    put(work, 0),
    Result = Fun(),
    {{Result, lists:reverse(get(effects))}, get(work)}.
