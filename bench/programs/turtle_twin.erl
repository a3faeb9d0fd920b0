%% Draws fractal curves with a turtle that hands each stroke to a fun with an accumulator.
-module(turtle_twin).
-export([run/1]).

-record(style, {stride, ink = 0, record}).
-record(turtle, {x = 0, y = 0, dx = 1, dy = 0, out}).

run(N) -> [loop(N, N)].

loop(0, H) -> H;
loop(N, H) ->
    Picture = lists:reverse(draw(fun(S, Acc) -> [S | Acc] end, [], 1 + H rem 9)),
    Used = draw(fun({X, _, Colour}, Sum) -> Sum + Colour + X end, 0, 1 + H rem 5),
    loop(N - 1, lists:foldl(fun({X, Y, Colour}, Acc) -> mix(Acc, X + 3 * Y + Colour) end,
                            mix(H, Used), Picture)).

draw(Record, Empty, Stride) ->
    T = hilbert(5, 1, #style{stride = Stride, record = Record}, #turtle{out = Empty}),
    T#turtle.out.

hilbert(0, _, _, T) -> T;
hilbert(Level, Side, Style, T) ->
    L = Level - 1,
    T1 = forward(Style, hilbert(L, -Side, Style, turn(Side, T))),
    T2 = forward(Style, hilbert(L, Side, Style#style{ink = Style#style.ink + 1}, turn(-Side, T1))),
    T3 = forward(Style, turn(-Side, hilbert(L, Side, Style, T2))),
    turn(Side, hilbert(L, -Side, Style, T3)).

forward(#style{stride = Stride, ink = Ink, record = Record},
        #turtle{x = X, y = Y, dx = Dx, dy = Dy, out = Out} = T) ->
    X1 = X + Stride * Dx,
    Y1 = Y + Stride * Dy,
    T#turtle{x = X1, y = Y1, out = Record({X1, Y1, Ink}, Out)}.

turn(Side, #turtle{dx = Dx, dy = Dy} = T) -> T#turtle{dx = -Side * Dy, dy = Side * Dx}.

mix(H, X) -> (H * 31 + X) rem 1000003.
