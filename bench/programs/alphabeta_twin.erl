%% Plays Kalah by alpha-beta search.
-module(alphabeta_twin).
-export([run/1]).

run(N) -> tournament(N, opening(0), 0, 0).

sow(_, _, _, []) -> [];
sow(J, I, Stones, [Pit | Board]) ->
    Away = (J - I + 13) rem 14,
    Kept = if J =:= I -> 0; true -> Pit end,
    [Kept + (Stones + 13 - Away) div 14 | sow(J + 1, I, Stones, Board)].

turn(Board) ->
    {Mine, Theirs} = lists:split(7, Board),
    Theirs ++ Mine.

play(Board, I) -> turn(sow(1, I, lists:nth(I, Board), Board)).
moves(Board) -> [I || I <- lists:seq(1, 6), lists:nth(I, Board) > 0].
lead(Board) -> lists:nth(7, Board) - lists:nth(14, Board).

negamax(0, Board, _, _) -> lead(Board);
negamax(Depth, Board, Alpha, Beta) ->
    case moves(Board) of
        [] -> lead(Board);
        Options -> try_moves(Options, Depth - 1, Board, Alpha, Beta)
    end.

try_moves([], _, _, Alpha, _) -> Alpha;
try_moves([I | Options], Depth, Board, Alpha, Beta) ->
    case -negamax(Depth, play(Board, I), -Beta, -Alpha) of
        Value when Value >= Beta -> Beta;
        Value -> try_moves(Options, Depth, Board, max(Alpha, Value), Beta)
    end.

best_move(Board) ->
    lists:foldl(fun(I, {_, Alpha} = Best) ->
                    case -negamax(4, play(Board, I), -100, -Alpha) of
                        Value when Value > Alpha -> {I, Value};
                        _ -> Best
                    end
                end, {none, -100}, moves(Board)).

opening(Game) ->
    Half = [2 + (Game + I * I) rem 5 || I <- lists:seq(0, 5)] ++ [0],
    Half ++ Half.

tournament(0, Board, Games, Digest) -> [Games, Digest | Board];
tournament(N, Board, Games, Digest) ->
    case best_move(Board) of
        {none, _} -> tournament(N - 1, opening(Games + 1), Games + 1, Digest);
        {I, Value} -> tournament(N - 1, play(Board, I), Games, (Digest * 31 + Value + 100) rem 1000003)
    end.
