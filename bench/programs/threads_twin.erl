%% Schedules cooperative threads, requests with continuations, that talk over bounded channels.
-module(threads_twin).
-export([run/1]).

-record(system, {channels = [[], [], [], []], reports = 0, digest = 0}).

run(N) ->
    Threads = [sensor(1, N + 1), sensor(1, 7), sensor(1, 11), pairer(1, 2), router(2, 3, 4),
               meter(3, 0), meter(4, 0)],
    S = schedule(N, Threads, [], #system{}),
    [S#system.reports, S#system.digest | lists:append(S#system.channels)].

sensor(Out, S) -> {{send, Out, S rem 1000}, fun(ok) -> {yield, sensor(Out, S * 75 rem 65537)} end}.

pairer(From, Out) ->
    {{recv, From}, fun(A) ->
        {{recv, From}, fun(B) ->
            {{send, Out, abs(A - B)}, fun(ok) -> {yield, pairer(From, Out)} end}
        end}
    end}.

router(From, Low, High) ->
    {{recv, From}, fun(A) ->
        Out = if A < 300 -> Low; true -> High end,
        {{send, Out, A}, fun(ok) -> {yield, router(From, Low, High)} end}
    end}.

meter(From, Sum) ->
    {{recv, From},
     fun(A) when Sum + A > 2000 -> {{report, Sum + A}, fun(ok) -> {yield, meter(From, 0)} end};
        (A) -> {yield, meter(From, Sum + A)}
     end}.

replace(1, X, [_ | L]) -> [X | L];
replace(I, X, [Y | L]) -> [Y | replace(I - 1, X, L)].

serve({send, C, Z}, #system{channels = Channels} = S) ->
    case lists:nth(C, Channels) of
        Queue when length(Queue) < 4 -> {ok, S#system{channels = replace(C, Queue ++ [Z], Channels)}};
        _ -> wait
    end;
serve({recv, C}, #system{channels = Channels} = S) ->
    case lists:nth(C, Channels) of
        [] -> wait;
        [Z | Queue] -> {Z, S#system{channels = replace(C, Queue, Channels)}}
    end;
serve({report, Z}, #system{reports = Reports, digest = Digest} = S) ->
    {ok, S#system{reports = Reports + 1, digest = (Digest * 31 + Z) rem 1000003}}.

schedule(0, _, _, S) -> S;
schedule(Steps, [], Later, S) -> schedule(Steps - 1, lists:reverse(Later), [], S);
schedule(Steps, [{yield, T} | Ready], Later, S) -> schedule(Steps - 1, Ready, [T | Later], S);
schedule(Steps, [{Request, Next} = T | Ready], Later, S) ->
    case serve(Request, S) of
        {Reply, S1} -> schedule(Steps - 1, [Next(Reply) | Ready], Later, S1);
        wait -> schedule(Steps - 1, Ready, [T | Later], S)
    end.
