%% Powers of matrices held as lists of rows, over three semirings.
-module(vecmatrix_twin).
-export([run/1]).

-record(semiring, {zero, one, add, mul}).

run(N) -> rounds(N, N + 1, 0, 0, 0).

build(Rows, Cols, F) -> [[F(I, J) || J <- lists:seq(0, Cols - 1)] || I <- lists:seq(0, Rows - 1)].

transpose([Row]) -> [[X] || X <- Row];
transpose([Row | Rest]) -> lists:zipwith(fun(X, Column) -> [X | Column] end, Row, transpose(Rest)).

dot(#semiring{zero = Zero, add = Add, mul = Mul}, U, V) ->
    lists:foldl(Add, Zero, lists:zipwith(Mul, U, V)).

product(Ring, A, B) ->
    Columns = transpose(B),
    [[dot(Ring, Row, Column) || Column <- Columns] || Row <- A].

identity(#semiring{zero = Zero, one = One}, N) -> build(N, N, fun(I, I) -> One; (_, _) -> Zero end).

power(_, A, 1) -> A;
power(Ring, A, P) ->
    Half = power(Ring, A, P div 2),
    Square = product(Ring, Half, Half),
    case P rem 2 of
        0 -> Square;
        1 -> product(Ring, A, Square)
    end.

closure(#semiring{add = Add} = Ring, A) ->
    Sum = lists:zipwith(fun(U, V) -> lists:zipwith(Add, U, V) end, identity(Ring, length(A)), A),
    power(Ring, Sum, 8).

counting() ->
    #semiring{zero = 0, one = 1,
              add = fun(A, B) -> (A + B) rem 10007 end, mul = fun(A, B) -> A * B rem 10007 end}.

reaching() ->
    #semiring{zero = false, one = true,
              add = fun(A, B) -> A orelse B end, mul = fun(A, B) -> A andalso B end}.

tropical() ->
    #semiring{zero = infinity, one = 0, add = fun(A, B) -> min(A, B) end,
              mul = fun(infinity, _) -> infinity; (_, infinity) -> infinity; (A, B) -> A + B end}.

total(F, M) -> lists:sum([F(X) || Row <- M, X <- Row]).

weight(S, I, J) -> (S + 17 * I + J) * (S + I + 29 * J) rem 101.

rounds(0, _, Walks, Reachable, Distance) -> [Walks, Reachable, Distance];
rounds(N, S, Walks, Reachable, Distance) ->
    W = build(8, 8, fun(I, J) -> weight(S, I, J) end),
    Edges = [[X < 20 || X <- Row] || Row <- W],
    Roads = [[if X < 40 -> X; true -> infinity end || X <- Row] || Row <- W],
    rounds(N - 1, S * 75 rem 65537,
           Walks + total(fun(X) -> X end, power(counting(), W, 21)),
           Reachable + total(fun(true) -> 1; (false) -> 0 end, closure(reaching(), Edges)),
           Distance + total(fun(infinity) -> 0; (X) -> X end, closure(tropical(), Roads))).
