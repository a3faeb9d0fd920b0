%% Edits an outline through a zipper on rose trees, with an undo list.
-module(outliner_twin).
-export([run/1]).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) -> loop(N - 1, digest(root(session(500, next(H + 1), {{0, []}, []}, [])), H)).

session(0, _, Z, _) -> Z;
session(C, Seed, Z, History) when Seed rem 13 =:= 0 ->
    case History of
        [Old | Older] -> session(C - 1, next(Seed), Old, Older);
        [] -> session(C - 1, next(Seed), Z, [])
    end;
session(C, Seed, Z, History) ->
    case command(Seed, Z) of
        error -> session(C - 1, next(Seed), Z, History);
        Z1 -> session(C - 1, next(Seed), Z1, [Z | History])
    end.

command(Seed, Z) ->
    case Seed rem 10 of
        K when K < 2 -> add_child(Seed rem 97, Z);
        2 ->
            case down(Z) of
                error -> error;
                Z1 -> case forward(Z1) of error -> relabel(fun(X) -> X + 1 end, Z1); Z2 -> Z2 end
            end;
        3 -> down(Z);
        4 -> case forward(Z) of error -> forward(up(Z)); Z1 -> Z1 end;
        5 -> case backward(Z) of error -> up(Z); Z1 -> Z1 end;
        6 -> up(Z);
        7 -> relabel(fun(X) -> (X * 3 + 1) rem 97 end, Z);
        8 -> delete(Z);
        9 -> indent(Z)
    end.

down({{A, [C | Cs]}, Path}) -> {C, [{A, [], Cs} | Path]};
down(_) -> error.

up({T, [{A, L, R} | Path]}) -> {{A, lists:reverse(L, [T | R])}, Path};
up(_) -> error.

forward({T, [{A, L, [X | R]} | Path]}) -> {X, [{A, [T | L], R} | Path]};
forward(_) -> error.

backward({T, [{A, [X | L], R} | Path]}) -> {X, [{A, L, [T | R]} | Path]};
backward(_) -> error.

relabel(F, {{A, Cs}, Path}) -> {{F(A), Cs}, Path}.

add_child(X, {{A, Cs}, Path}) -> {{A, [{X, []} | Cs]}, Path}.

delete({{_, []}, [{A, L, R} | Path]}) -> {{A, lists:reverse(L, R)}, Path};
delete(_) -> error.

indent({T, [{A, [{B, Cs} | L], R} | Path]}) -> {T, [{B, lists:reverse(Cs), []}, {A, L, R} | Path]};
indent(_) -> error.

root({Focus, Path}) ->
    lists:foldl(fun({A, L, R}, T) -> {A, lists:reverse(L, [T | R])} end, Focus, Path).

digest({A, Cs}, H) -> mix(lists:foldl(fun digest/2, mix(H, A), Cs), 1).

next(Seed) -> Seed * 48271 rem 2147483647.

mix(H, X) -> (H * 31 + X) rem 1000003.
