%% Uploads chunks with retries and backoff over a simulated network that logs.
-module(uploader_twin).
-export([run/1]).

-record(world, {seed, clock = 0, journal = []}).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    {Elapsed, W} = upload(60000 + H rem 1000, #world{seed = next(H + 1)}),
    loop(N - 1, lists:foldl(fun({Time, Offset}, Acc) -> mix(Acc, Time + Offset) end,
                            mix(H, Elapsed), W#world.journal)).

upload(Total, W) ->
    W1 = chunks(0, Total, W),
    {W1#world.clock - W#world.clock, W1}.

chunks(Offset, Total, W) when Total =< Offset -> W;
chunks(Offset, Total, W) ->
    {Count, W1} = send_chunk(Offset, min(512, Total - Offset), 50, W),
    chunks(Offset + Count, Total, W1).

send_chunk(Offset, Size, Wait, W) ->
    case send(Offset, Size, W) of
        {{accepted, Count}, W1} -> {Count, W1};
        {busy, W1} -> send_chunk(Offset, Size, min(800, 2 * Wait), sleep(Wait, W1));
        {lost, W1} -> send_chunk(Offset, Size, Wait, W1)
    end.

send(Offset, Size, #world{seed = S, clock = Clock, journal = Journal}) ->
    Reply = case S rem 8 of
                0 -> lost;
                K when K < 3 -> busy;
                3 -> {accepted, (Size + 1) div 2};
                _ -> {accepted, Size}
            end,
    {Reply, #world{seed = next(S), clock = Clock + 5 + S rem 20, journal = [{Clock, Offset} | Journal]}}.

sleep(Ms, W) -> W#world{clock = W#world.clock + Ms}.

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
